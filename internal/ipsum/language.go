// Package ipsum lays out placeholder text, and fills it with the words of a language.
package ipsum

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"
	"unicode"
)

// A Language supplies the words.
type Language struct {
	Letters       string // a stretch of its words, to tell the script by
	TypicalLength int    // of the words in a list of it
	Longest       int
	Style
	// Words returns up to n distinct words of a length, best first, and none if the language has none.
	// An n of 0 asks for any one word, which is quicker than the best.
	Words func(length, n int) ([]string, error)
}

// A slot is the place of one word. Equal slots get the same word.
type slot struct {
	length int
	id     int
}

// fill chooses a word for each slot. The slots that are used most get the best words.
func (l Language) fill(slots []slot) (map[slot]string, error) {
	uses := map[slot]int{}
	for _, s := range slots {
		uses[s]++
	}
	byUse := slices.SortedFunc(maps.Keys(uses), func(a, b slot) int {
		return cmp.Or(uses[b]-uses[a], a.id-b.id, a.length-b.length)
	})
	nearest, byLength := map[int]int{}, map[int][]slot{}
	exists := map[int]bool{}
	for _, s := range byUse {
		if nearest[s.length] == 0 {
			length, err := l.nearestLength(s.length, exists)
			if err != nil {
				return nil, err
			}
			nearest[s.length] = length
		}
		byLength[nearest[s.length]] = append(byLength[nearest[s.length]], s)
	}

	chosen := make(map[slot]string, len(uses))
	for length, waiting := range byLength {
		words, err := l.Words(length, len(waiting))
		if err != nil {
			return nil, err
		}
		if len(words) == 0 {
			return nil, errNoWords
		}
		for i, s := range waiting {
			chosen[s] = words[i%len(words)]
		}
	}
	return chosen, nil
}

var errNoWords = errors.New("found no invented words to write with; loosen the constraints")

// nearestLength finds the length nearest to the wanted one at which there are words. It notes what it learns in exists.
func (l Language) nearestLength(wanted int, exists map[int]bool) (int, error) {
	wanted = min(wanted, l.Longest)
	for gap := range l.Longest {
		for _, length := range []int{wanted + gap, wanted - gap} {
			if _, tried := exists[length]; !tried && length >= 1 && length <= l.Longest {
				words, err := l.Words(length, 0)
				if err != nil {
					return 0, err
				}
				exists[length] = len(words) > 0
			}
			if exists[length] {
				return length, nil
			}
		}
	}
	return 0, errNoWords
}

// capitalise returns a word with a capital in each place for which upper holds.
func (l Language) capitalise(word string, upper func(place int) bool) string {
	if l.NoCapitals {
		return word
	}
	var cases unicode.SpecialCase
	if strings.ContainsRune(l.Letters, 'ı') {
		cases = unicode.TurkishCase
	}
	letters := []rune(word)
	for place, r := range letters {
		if upper(place) {
			letters[place] = cases.ToTitle(r)
		}
	}
	return string(letters)
}
