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

	"github.com/wugsmith/wugsmith/internal/automaton"
	"github.com/wugsmith/wugsmith/lm"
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
	exact  *regexp.Regexp // where the automaton allows too much
}

// compile returns the automaton of the words that meet the constraints, and the patterns that they must match too.
// If there are no such words, it names the constraints that clash.
func (m *Model) compile(c Constraints) (all *automaton.Automaton, patterns []*regexp.Regexp, err error) {
	rules, err := m.rules(c)
	if err != nil {
		return nil, nil, err
	}
	if all, err = intersect(rules); err != nil {
		return nil, nil, badRequest("%v", err)
	}
	if all.Empty() {
		return nil, nil, clash(rules)
	}
	for _, r := range rules {
		if r.exact != nil {
			patterns = append(patterns, r.exact)
		}
	}
	return all, patterns, nil
}

func (m *Model) rules(c Constraints) ([]rule, error) {
	if err := c.Len.check(); err != nil {
		return nil, err
	}
	alphabet := m.core.Alphabet()
	shortest, longest := c.Len.bounds()
	length, err := automaton.Length(alphabet, shortest, longest)
	rules := []rule{{name: "--len " + c.Len.String(), allows: length}}

	add := func(name, pattern string, build func(pattern string) (rule, error)) {
		if err == nil {
			var r rule
			if r, err = build(pattern); err != nil {
				err = badRequest("%s: %v", name, err)
			}
			r.name = name
			rules = append(rules, r)
		}
	}
	addText := func(flag, text, before, after string) {
		name, letters := fmt.Sprintf("%s %q", flag, text), m.normalize(text)
		if _, unknown := m.encode(letters); unknown != nil && err == nil {
			err = badRequest("%s: %v; %s", name, unknown, m.listLetters())
		}
		if letters != "" {
			add(name, before+automaton.Quote(alphabet, letters)+after, m.letterRule)
		}
	}
	if !alphabet.Spaced() {
		add("the rule that no word starts with a combining mark", wellFormed, m.letterRule)
	}
	start, end := seams(alphabet)
	addText("--prefix", c.Prefix, "^", end)
	addText("--suffix", c.Suffix, start, "$")
	for _, part := range c.Contains {
		addText("--contains", part, start, end)
	}
	if c.Letters != "" {
		add(fmt.Sprintf("--letters %q", c.Letters), m.onlyLetters(m.normalize(c.Letters)), m.characterRule)
	}
	if c.Match != "" {
		add("--match `"+c.Match+"`", "(?i)"+norm.NFC.String(c.Match), m.characterRule)
	}
	return rules, err
}

// seams returns patterns for what comes before and after whole symbols or characters, so that text is not found
// in the middle of one.
func seams(alphabet *lm.Alphabet) (start, end string) {
	switch {
	case alphabet.Spaced():
		return "(?:^| )", "(?: |$)"
	case alphabet.Composes():
		return "^" + alphabet.CharacterPattern() + "*", lm.NoFinal
	}
	return "", ""
}

// letterRule makes a rule of a pattern for the model's letters.
func (m *Model) letterRule(pattern string) (r rule, err error) {
	re, err := parsePattern(pattern)
	if err == nil {
		r.allows, err = automaton.Pattern(m.core.Alphabet(), re)
	}
	return r, err
}

// characterRule makes a rule of a pattern for words as they are written.
func (m *Model) characterRule(pattern string) (r rule, err error) {
	alphabet := m.core.Alphabet()
	if !alphabet.Composes() {
		return m.letterRule(pattern)
	}
	re, err := parsePattern(pattern)
	if err != nil {
		return r, err
	}
	if r.exact, err = regexp.Compile(pattern); err == nil {
		r.allows, err = automaton.Pattern(alphabet, automaton.OverLetters(alphabet, re))
	}
	return r, err
}

func parsePattern(pattern string) (*syntax.Regexp, error) {
	re, err := syntax.Parse(pattern, syntax.Perl)
	if fault, ok := errors.AsType[*syntax.Error](err); ok {
		return nil, fmt.Errorf("%s at `%s`", fault.Code, strings.TrimPrefix(fault.Expr, "(?i)"))
	}
	return re, err
}

// onlyLetters returns a pattern for the words that keep to a set of letters, or of symbols.
func (m *Model) onlyLetters(set string) string {
	if m.core.Alphabet().Spaced() {
		return "^(?:(?:" + strings.ReplaceAll(regexp.QuoteMeta(set), " ", "|") + ")(?: |$))*$"
	}
	return "^" + letterClass(set) + "*$"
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
	if len(letters) > most || m.core.Alphabet().Composes() {
		return "use the letters of the list that it was trained on"
	}
	if m.core.Alphabet().Spaced() {
		return fmt.Sprintf("its symbols are %q", strings.Join(letters, " "))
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
