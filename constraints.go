package wugsmith

import (
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/wugsmith/wugsmith/corpus"
	"github.com/wugsmith/wugsmith/internal/automaton"
)

// Constraints shape the words, and combine freely. Case does not matter in any of them.
type Constraints struct {
	Len      Length
	Prefix   string
	Suffix   string
	Contains []string // each of them, anywhere
	Match    string   // a regular expression in Go's syntax; it may match anywhere, unless ^ and $ anchor it
	Letters  string   // the only letters to use; "a-m" is a range
}

// needLookAhead reports whether a constraint bears on more than a word's first letters.
func (c Constraints) needLookAhead() bool {
	return c.Len != Length{} || c.Suffix != "" || len(c.Contains) > 0 || c.Match != "" || c.Letters != ""
}

// Every word is well formed: parts with one space between them, none starting with a mark, joiner or skin tone.
const (
	wordPart   = `[^\pM\p{Cf}\x{1F3FB}-\x{1F3FF} ][^ ]*`
	wellFormed = "^" + wordPart + "( " + wordPart + ")*$"
)

// A rule is one constraint, with the name that the user knows it by.
type rule struct {
	name   string
	allows *automaton.Automaton
}

// compile returns the automaton of the words that meet the constraints, or names those that clash.
func (m *Model) compile(c Constraints) (*automaton.Automaton, error) {
	rules, err := m.rules(c)
	if err != nil {
		return nil, err
	}
	all, err := intersect(rules)
	if err != nil {
		return nil, badRequest("%v", err)
	}
	if all.Empty() {
		return nil, clash(rules)
	}
	return all, nil
}

func (m *Model) rules(c Constraints) ([]rule, error) {
	if err := c.Len.check(); err != nil {
		return nil, err
	}
	shortest, longest := c.Len.bounds()
	length, err := automaton.Length(m.core.Alphabet(), shortest, longest)
	rules := []rule{{"--len " + c.Len.String(), length}}

	add := func(name, pattern string, flags syntax.Flags) {
		if err == nil {
			var allows *automaton.Automaton
			if allows, err = m.pattern(pattern, flags); err != nil {
				err = badRequest("%s: %v", name, err)
			}
			rules = append(rules, rule{name, allows})
		}
	}
	addText := func(flag, text, format string) {
		name, letters := fmt.Sprintf("%s %q", flag, text), corpus.Normalize(text)
		if _, unknown := m.encode(letters); unknown != nil && err == nil {
			err = badRequest("%s: %v; %s", name, unknown, m.listLetters())
		}
		if letters != "" {
			add(name, fmt.Sprintf(format, regexp.QuoteMeta(letters)), 0)
		}
	}
	add("the rule that no word starts with a combining mark", wellFormed, 0)
	addText("--prefix", c.Prefix, "^%s")
	addText("--suffix", c.Suffix, "%s$")
	for _, part := range c.Contains {
		addText("--contains", part, "%s")
	}
	if c.Letters != "" {
		add(fmt.Sprintf("--letters %q", c.Letters), "^"+letterClass(corpus.Normalize(c.Letters))+"*$", 0)
	}
	if c.Match != "" {
		add("--match `"+c.Match+"`", norm.NFC.String(c.Match), syntax.FoldCase)
	}
	return rules, err
}

func (m *Model) pattern(pattern string, flags syntax.Flags) (*automaton.Automaton, error) {
	re, err := syntax.Parse(pattern, syntax.Perl|flags)
	if fault, ok := errors.AsType[*syntax.Error](err); ok {
		return nil, fmt.Errorf("%s at `%s`", fault.Code, fault.Expr)
	}
	if err != nil {
		return nil, err
	}
	return automaton.Pattern(m.core.Alphabet(), re)
}

// letterClass writes a set of letters as a character class. Only a hyphen between two letters keeps its meaning.
func letterClass(set string) string {
	letters := []rune(set)
	class := []byte(`[\x00`) // no word holds this one, and it keeps the class from being empty
	for i, r := range letters {
		switch {
		case r == ' ':
		case unicode.IsLetter(r), r == '-' && i > 0 && i+1 < len(letters) &&
			unicode.IsLetter(letters[i-1]) && unicode.IsLetter(letters[i+1]):
			class = append(class, string(r)...)
		default:
			class = fmt.Appendf(class, `\x{%x}`, r)
		}
	}
	return string(class) + "]"
}

func (m *Model) listLetters() string {
	const most = 80
	letters := m.core.Alphabet().Letters()[1:]
	if len(letters) > most {
		return "use the letters of the list that it was trained on"
	}
	return fmt.Sprintf("its letters are %q", strings.Join(letters, ""))
}

func intersect(rules []rule) (*automaton.Automaton, error) {
	var all []*automaton.Automaton
	for _, r := range rules {
		all = append(all, r.allows)
	}
	return automaton.Intersect(all...)
}

// clash names rules that allow no word together, and of which none can be spared.
func clash(rules []rule) error {
	for i := 0; i < len(rules) && len(rules) > 1; {
		others := slices.Delete(slices.Clone(rules), i, i+1)
		if rest, err := intersect(others); err == nil && rest.Empty() {
			rules = others
		} else {
			i++
		}
	}
	var names []string
	for _, r := range rules {
		names = append(names, r.name)
	}
	if len(names) == 1 {
		return badRequest("no word in this model's letters can meet %s; change it", names[0])
	}
	return badRequest("%s clash: no word can meet them together; drop or loosen one", strings.Join(names, " and "))
}
