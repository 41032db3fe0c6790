package wugsmith

import (
	"errors"
	"strings"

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
	return m, nil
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
		return "", badRequest("only a model of sound rules has other spellings; sample models lists some")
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
