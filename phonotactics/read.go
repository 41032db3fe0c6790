package phonotactics

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/wugsmith/wugsmith/internal/edit"
)

// Version is the newest format of rule file that this package reads.
const Version = 1

// Limits on a rule file.
const (
	MaxFileSize  = 256 << 10
	maxSyllables = 20
)

// rareFactor scales the weight of a word with a rare sequence, unless the file gives its own.
const rareFactor = 0.1

// A language is a rule file that has been read and checked.
type language struct {
	description string
	names       []string // by symbol; empty for the marks
	grammar     grammar
	changes     [][]rule // one pass each
	bans        []ban
	spellings   []*spelling // the first is the default
}

type spelling struct {
	name     text
	rules    []rule
	english  bool
	prose    Prose
	articles []article
}

// An article is the form that the definite article takes before some letters.
type article struct{ form, before string }

// A reader turns a document into a language. It keeps the first mistake, and after that reads as little as it can.
type reader struct {
	err      error
	phonemes *numbering[string]
	named    map[string]*definition
	places   int // in all patterns so far
}

func (r *reader) fail(line int, cause, suggestion string) {
	if r.err == nil {
		r.err = &Error{line, cause, suggestion}
	}
}

func readLanguage(file []byte) (*language, error) {
	if len(file) > MaxFileSize {
		return nil, fmt.Errorf("a rule file has at most %d KiB; is this one a word list or a model?", MaxFileSize>>10)
	}
	root, err := readDocument(file)
	if err != nil {
		return nil, err
	}
	// The marks are numbered under names that no phoneme can have.
	r := &reader{phonemes: numberingOf("", "# ", " #", "."), named: map[string]*definition{}}
	switch version := root.get("version"); {
	case version == nil:
		r.fail(1, "the file states no version", fmt.Sprintf("start it with version = %d", Version))
	case version.text.string != strconv.Itoa(Version):
		r.fail(version.key.line, fmt.Sprintf("this wugsmith reads no rule file of version %q", version.text.string),
			fmt.Sprintf("upgrade it, or write version = %d", Version))
	}
	r.table(root, "version", "description", "phonemes", "parts", "syllables", "rules", "spelling")
	l := &language{description: r.text(root.get("description")).string}
	r.define(root.get("phonemes"), root.get("parts"))
	l.names = slices.Concat(make([]string, firstPhoneme), r.phonemes.values[firstPhoneme:])
	l.grammar = r.grammar(root.get("syllables"))

	rules := root.get("rules")
	r.table(rules, "changes", "forbid", "rare")
	for _, source := range r.list(rules.get("changes")) {
		l.changes = append(l.changes, r.rules(source, r.soundOutcomes))
	}
	for _, source := range r.list(rules.get("forbid")) {
		l.bans = append(l.bans, r.bans(source, 0)...)
	}
	for _, source := range r.list(rules.get("rare")) {
		l.bans = append(l.bans, r.bans(source, rareFactor)...)
	}
	for _, table := range r.table(root.get("spelling")) {
		l.spellings = append(l.spellings, r.spelling(table))
	}
	if root.get("spelling").get(IPA) == nil {
		l.spellings = append(l.spellings, &spelling{name: text{IPA, l.grammar.line}})
	}
	return l, r.err
}

func (r *reader) grammar(table *value) (g grammar) {
	r.table(table, "shapes", "first", "last", "only", "counts")
	if table.get("shapes") == nil {
		r.fail(cmp.Or(table, &value{key: text{line: 1}}).key.line, "the file gives no syllable shapes",
			`under [syllables], write some such as shapes = "C V, C V C"`)
		return g
	}
	shapes := func(key string, otherwise *choice) *choice {
		if v := table.get(key); v != nil {
			return r.scan(notation, r.list(v)...).whole(v.key)
		}
		return otherwise
	}
	g.line, g.middle = table.key.line, shapes("shapes", nil)
	g.first, g.last = shapes("first", g.middle), shapes("last", g.middle)
	g.only = shapes("only", shapes("last", g.first))

	counts := []text{{"2, 3, 1", g.line}}
	if v := table.get("counts"); v != nil {
		counts = r.list(v)
	}
	s := r.scan(notation, counts...)
	var numbers []int
	for i, weight := range s.weighted("", func() {
		word := s.next()
		n, err := strconv.Atoi(word.string)
		if err != nil || n < 1 || n > maxSyllables {
			r.fail(word.line, fmt.Sprintf("%q is no number of syllables", word.string),
				fmt.Sprintf(`give numbers from 1 to %d, as in counts = "2:5, 3:3, 1"`, maxSyllables))
			n = 1
		}
		numbers = append(numbers, n)
	}) {
		g.counts = reach(g.counts, int32(numbers[i]))
		g.counts[numbers[i]] += weight
	}
	return g
}

func (r *reader) spelling(table *value) *spelling {
	r.table(table, "rules", "english", "article", "capitals", "spaces", "comma", "stop", "question")
	s := &spelling{name: table.key, english: r.flag(table.get("english"), false), prose: Prose{
		Capitals: r.flag(table.get("capitals"), table.key.string != IPA),
		NoSpaces: !r.flag(table.get("spaces"), true),
		Comma:    r.text(table.get("comma")).string,
		Stop:     r.text(table.get("stop")).string,
		Question: r.text(table.get("question")).string,
	}}
	for _, source := range r.list(table.get("rules")) {
		s.rules = append(s.rules, r.rules(source, r.letterOutcomes)...)
	}
	for _, source := range r.list(table.get("article")) {
		form, context, conditional := strings.Cut(source.string, "/")
		before, ok := strings.CutPrefix(strings.TrimSpace(context), "_")
		if conditional && !ok {
			r.fail(source.line, fmt.Sprintf("%q is no form of the article", source.string), `write "al-" or "ash- / _ sh"`)
		}
		s.articles = append(s.articles, article{strings.TrimSpace(form), strings.TrimSpace(before)})
	}
	return s
}

// table returns the entries of a table, which may be missing. If any keys are given, it allows no others.
func (r *reader) table(v *value, keys ...string) []*value {
	if v == nil || !r.expect(v, unstable.Table, "a table", "put its keys under a heading such as [syllables] or [spelling.roman]") {
		return nil
	}
	for _, item := range v.items {
		if len(keys) > 0 && !slices.Contains(keys, item.key.string) {
			r.fail(item.key.line, fmt.Sprintf("the key %q does not belong here", item.key.string),
				suggest(item.key.string, keys, "move it under its own heading, or use one of "+strings.Join(keys, ", ")))
		}
	}
	return v.items
}

// list returns the strings of an array, or a lone string.
func (r *reader) list(v *value) (texts []text) {
	if v == nil {
		return nil
	}
	if v.kind != unstable.Array {
		return []text{r.text(v)}
	}
	for _, item := range v.items {
		texts = append(texts, r.text(item))
	}
	return texts
}

func (r *reader) text(v *value) text {
	if v == nil || v.kind != unstable.Integer && !r.expect(v, unstable.String, "text", "put its value in quotes") {
		return text{}
	}
	return v.text
}

func (r *reader) flag(v *value, otherwise bool) bool {
	if v == nil || !r.expect(v, unstable.Bool, "true or false", "write it without quotes") {
		return otherwise
	}
	return v.text.string == "true"
}

func (r *reader) expect(v *value, kind unstable.Kind, what, suggestion string) bool {
	if v.kind != kind {
		r.fail(v.key.line, fmt.Sprintf("%q must be %s", v.key.string, what), suggestion)
	}
	return v.kind == kind
}

// suggest asks after the candidate that a word is a likely slip for, if there is one.
func suggest(word string, candidates []string, otherwise string) string {
	fewest := 1 + len([]rune(word))/2
	for _, candidate := range candidates {
		if edits := edit.Distance(strings.ToLower(word), strings.ToLower(candidate)); edits < fewest {
			fewest, otherwise = edits, fmt.Sprintf("did you mean %q?", candidate)
		}
	}
	return otherwise
}
