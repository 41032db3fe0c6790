// Package phonotactics makes a model of a language from its sound rules, where other models need a word list.
//
// A rule file (docs/rules.md) becomes a weighted automaton in stages, each a pass over the one before:
//
//	syllable shapes → sound changes → forbidden sequences → spelling → letters
//
// Every pass scales the weights so that the words' probabilities sum to 1. The last automaton reads letters and may
// have many paths for one word; a [Model] follows them all, so a word's probability is the sum over its parses.
package phonotactics

import (
	"errors"
	"fmt"
	"sort"
	"strings"
	"sync"

	"github.com/wugsmith/wugsmith/corpus"
	"github.com/wugsmith/wugsmith/lm"
)

// IPA names the spelling that every language has. Unless its file says otherwise, it writes each phoneme's name.
const IPA = "ipa"

// A Model is a language in one spelling. It is an [lm.Model] over that spelling's letters.
type Model struct {
	*predictor
	language *language
	spelling *spelling
	// Compiled when first needed: the words in each spelling, and in this one with some of the rules lifted.
	spelled             map[string]func() (*transducer, error)
	unbanned, unchanged func() (*transducer, error)
}

var _ lm.Model = (*Model)(nil)

// Prose is how a spelling sets running text. An empty mark stands for the one that is usual in the script.
type Prose struct {
	Capitals              bool // start sentences, if the script has any
	NoSpaces              bool
	Comma, Stop, Question string
}

// Compile returns the model of a rule file in one of its spellings, of which "" is the first.
// A mistake in the file is an [*Error].
func Compile(file []byte, spellingName string) (*Model, error) {
	l, err := readLanguage(file)
	if err != nil {
		return nil, err
	}
	m := &Model{language: l, spelled: map[string]func() (*transducer, error){}}
	if m.spelling, err = m.findSpelling(spellingName); err != nil {
		return nil, err
	}
	shaped, changed, allowed, err := l.compileSounds()
	if err != nil {
		return nil, err
	}
	lazily := func(words *automaton, s *spelling) func() (*transducer, error) {
		return sync.OnceValues(func() (*transducer, error) {
			t, err := spell(words, s.rules, l.names)
			return t, s.blame(err)
		})
	}
	for _, s := range l.spellings {
		m.spelled[s.name.string] = lazily(allowed, s)
	}
	m.unbanned, m.unchanged = lazily(changed, m.spelling), lazily(shaped, m.spelling)

	t, err := m.spelled[m.Spelling()]()
	if err != nil {
		return nil, err
	}
	projected, alphabet, err := t.project()
	if err != nil {
		return nil, m.spelling.blame(err)
	}
	if m.predictor = newPredictor(projected, alphabet); m.longest > corpus.MaxWordLength {
		return nil, m.spelling.blame(errTooLong)
	}
	return m, nil
}

// maxChangedArcs bounds the time that all the changes take together.
const maxChangedArcs = 10_000_000

// compileSounds returns the words as the syllables make them, after the changes, and without the forbidden ones.
func (l *language) compileSounds() (shaped, changed, allowed *automaton, err error) {
	if shaped, err = l.grammar.compile(); err != nil {
		return nil, nil, nil, blame(err, l.grammar.line, "the syllables")
	}
	changed, size := shaped, 0
	for _, rules := range l.changes {
		if changed, err = changed.rewrite(rules, writeSounds); err == nil {
			if size += changed.size(); size > maxChangedArcs {
				err = errTooLarge
			}
		}
		if err != nil {
			return nil, nil, nil, blame(err, rules[0].source.line, fmt.Sprintf("the changes up to %q", rules[0].source.string))
		}
	}
	if len(l.bans) == 0 {
		return shaped, changed, changed, nil
	}
	if allowed, err = changed.without(l.bans); errors.Is(err, errNoWords) {
		last := sort.Search(len(l.bans)-1, func(i int) bool {
			_, err := changed.without(l.bans[:i+1])
			return err != nil
		})
		source := l.bans[last].source
		return nil, nil, nil, blame(err, source.line, fmt.Sprintf("the forbidden sequences up to %q", source.string))
	} else if err != nil {
		return nil, nil, nil, blame(err, l.bans[0].source.line, "the forbidden and rare sequences")
	}
	return shaped, changed, allowed, nil
}

func (s *spelling) blame(err error) error {
	return blame(err, s.name.line, fmt.Sprintf("the rules, in the spelling %q,", s.name.string))
}

// blame turns the failure of a pass into a mistake in the file.
func blame(err error, line int, subject string) error {
	switch {
	case errors.Is(err, errNoWords):
		return &Error{line, subject + " allow no word", "remove or narrow a rule"}
	case errors.Is(err, errTooLong):
		return &Error{line, fmt.Sprintf("%s allow words of more than %d letters", subject, corpus.MaxWordLength),
			"use fewer or shorter syllables, and fewer changes that lengthen a word"}
	case errors.Is(err, errTooLarge):
		return &Error{line, subject + " would compile too large", `use fewer syllables, or fewer patterns that reach far with "..." or "*"`}
	}
	return err
}

// Description returns the file's line about the language, which may be empty.
func (m *Model) Description() string { return m.language.description }

// Spelling names the model's spelling.
func (m *Model) Spelling() string { return m.spelling.name.string }

// Spellings names all of the language's spellings, the default first.
func (m *Model) Spellings() []string { return m.language.spellingNames() }

func (l *language) spellingNames() (names []string) {
	for _, s := range l.spellings {
		names = append(names, s.name.string)
	}
	return names
}

func (m *Model) findSpelling(name string) (*spelling, error) {
	for _, s := range m.language.spellings {
		if name == "" || name == s.name.string {
			return s, nil
		}
	}
	return nil, fmt.Errorf("%w %q; choose from %s", ErrNoSpelling, name, strings.Join(m.Spellings(), ", "))
}

// ErrNoSpelling is the cause of an error about a spelling that a language lacks.
var ErrNoSpelling = errors.New("the language has no spelling")

// English reports whether the words of the English dictionary count as real.
func (m *Model) English() bool { return m.spelling.english }

// Usual writes a word in the language's default spelling, and reports whether that spelling is English.
// It returns "" for a word that the rules do not allow.
func (m *Model) Usual(word string) (usual string, english bool) {
	first := m.language.spellings[0]
	usual, _ = m.respell(word, first) // a spelling that does not compile has no words
	return usual, first.english
}

// Prose says how to set the model's words as running text.
func (m *Model) Prose() Prose { return m.spelling.prose }

// Definite returns a word with the definite article joined to it, or the word alone if the spelling has none.
func (m *Model) Definite(word string) string {
	for _, a := range m.spelling.articles {
		if strings.HasPrefix(word, a.before) {
			return a.form + word
		}
	}
	return word
}

// Respell writes a normalised word in another spelling, by its most probable parse.
// For a word that the rules do not allow, it returns the error of [Model.Explain].
func (m *Model) Respell(word, spellingName string) (string, error) {
	s, err := m.findSpelling(spellingName)
	if err != nil {
		return "", err
	}
	respelled, err := m.respell(word, s)
	if respelled == "" && err == nil {
		return "", m.Explain(word)
	}
	return respelled, err
}

// respell returns "" for a word that the rules do not allow.
func (m *Model) respell(word string, s *spelling) (string, error) {
	other, err := m.spelled[s.name.string]()
	if err != nil {
		return "", err
	}
	path := m.parse(word)
	if path != nil && s != m.spelling {
		path = other.bestParse(join(path, sounds), sounds)
	}
	return join(path, letters), nil
}

func (m *Model) parse(word string) []pair {
	if word == "" {
		return nil
	}
	own, _ := m.spelled[m.Spelling()]() // Compile saw it succeed
	return own.bestParse(word, letters)
}
