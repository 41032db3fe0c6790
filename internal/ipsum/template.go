package ipsum

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Beside letters, a word may hold the radicals, strokes and signs that describe a Han character.
var wordPattern = regexp.MustCompile(`[\pL⺀-\x{2FFF}㇀-㇣][\pL\pM⺀-\x{2FFF}㇀-㇣]*`)

// Imitate replaces each word of a text by one of the same length and case, and keeps all else.
// A word that recurs gets the same stand-in, which keeps the text's rhythm.
func (l Language) Imitate(text string) (string, error) {
	spans := wordPattern.FindAllStringIndex(text, -1)
	slots, ids := make([]slot, len(spans)), map[string]int{}
	for i, span := range spans {
		word := strings.ToLower(norm.NFC.String(text[span[0]:span[1]]))
		if _, seen := ids[word]; !seen {
			ids[word] = len(ids)
		}
		slots[i] = slot{utf8.RuneCountInString(word), ids[word]}
	}
	words, err := l.fill(slots)
	if err != nil {
		return "", err
	}

	var out strings.Builder
	copied := 0
	for i, span := range spans {
		original := []rune(norm.NFC.String(text[span[0]:span[1]]))
		out.WriteString(text[copied:span[0]])
		out.WriteString(l.capitalise(words[slots[i]], func(place int) bool {
			if place >= len(original) { // a longer stand-in: "I" is a capitalised word, and "OK" is all capitals
				return len(original) > 1 && unicode.IsUpper(original[len(original)-1])
			}
			return unicode.IsUpper(original[place])
		}))
		copied = span[1]
	}
	out.WriteString(text[copied:])
	return out.String(), nil
}
