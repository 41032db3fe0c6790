package wugsmith

import (
	"errors"
	"strings"

	"github.com/wugsmith/wugsmith/corpus"
	"github.com/wugsmith/wugsmith/internal/ipsum"
	"github.com/wugsmith/wugsmith/internal/modelfile"
	"github.com/wugsmith/wugsmith/phonotactics"
)

// A Builtin is a model that [Open] knows by name.
type Builtin = phonotactics.Builtin

// Builtins lists the embedded English network, and then the languages that are built from sound rules.
func Builtins() []Builtin {
	network := Builtin{Name: "english", Description: "A network trained on common English words; the default"}
	return append([]Builtin{network}, phonotactics.Builtins()...)
}

// cutSpelling splits "japanese:romaji", and reports whether it names sound rules.
func cutSpelling(pathOrName string) (rules, spelling string, ok bool) {
	if colon := strings.LastIndex(pathOrName, ":"); colon >= 0 && phonotactics.Handles(pathOrName[:colon]) {
		return pathOrName[:colon], pathOrName[colon+1:], true
	}
	return pathOrName, "", phonotactics.Handles(pathOrName)
}

func openRules(pathOrName, spelling string) (*Model, error) {
	rules, err := phonotactics.Open(pathOrName, spelling)
	if err != nil {
		return nil, blameSpelling(err)
	}
	m := newModel(rules, &modelfile.File{English: rules.English()})
	m.sounds = rules
	if rules.Spelling() != rules.Spellings()[0] {
		m.respelled = []*phonotactics.Model{rules}
	}
	return m, nil
}

// judgeAsUsuallySpelled catches the word that is real or offensive behind another spelling, as in the IPA.
func (s *search) judgeAsUsuallySpelled(word string) verdict {
	for _, rules := range s.model.respelled {
		switch usual, english := rules.Usual(word); {
		case s.blocks(usual):
			return isBlocked
		case english && !s.filter.AllowReal && corpus.Dictionary().Has(usual):
			return isReal
		}
	}
	return admitted
}

func blameSpelling(err error) error {
	if errors.Is(err, phonotactics.ErrNoSpelling) {
		return badRequest("%v", err)
	}
	return err
}

// OtherSpellings names the spellings that [Model.Respell] can turn the model's words into.
// Only a model of sound rules has any.
func (m *Model) OtherSpellings() (names []string) {
	if m.sounds == nil {
		return nil
	}
	for _, name := range m.sounds.Spellings() {
		if name != m.sounds.Spelling() {
			names = append(names, name)
		}
	}
	return names
}

// Respell writes a word in another of its language's spellings, such as "ipa".
// A word that breaks the rules gets a [*phonotactics.IllegalError].
func (m *Model) Respell(word, spelling string) (string, error) {
	if m.sounds == nil {
		return "", badRequest("only a model of sound rules has other spellings, and only outside a blend; sample models lists some")
	}
	respelled, err := m.sounds.Respell(m.normalize(word), spelling)
	return respelled, blameSpelling(err)
}

// proseStyle is what the model's rules say of running text.
func (m *Model) proseStyle() ipsum.Style {
	if m.sounds == nil {
		return ipsum.Style{NoCapitals: strings.ContainsAny(m.commonLetters(), "ˈː")} // the IPA has none
	}
	prose := m.sounds.Prose()
	return ipsum.Style{
		NoCapitals: !prose.Capitals, NoSpaces: prose.NoSpaces,
		Comma: prose.Comma, Stop: prose.Stop, Question: prose.Question, Definite: m.sounds.Definite,
	}
}
