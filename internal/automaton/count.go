package automaton

import (
	"slices"

	"github.com/wugsmith/wugsmith/lm"
)

// Length allows the words whose [lm.Alphabet.Length] is from shortest to longest.
func Length(alphabet *lm.Alphabet, shortest, longest int) (*Automaton, error) {
	if alphabet.Composes() {
		return characters(alphabet, shortest, longest)
	}
	return tokens(alphabet, shortest, longest)
}

func tokens(alphabet *lm.Alphabet, shortest, longest int) (*Automaton, error) {
	return explore(
		classify(alphabet.Len(), func(lm.Token) bool { return true }),
		0,
		func(letters int, t lm.Token) (int, bool) {
			if t == lm.Boundary {
				return letters, letters >= shortest
			}
			return letters + 1, letters < longest
		})
}

// Overlap allows the words as long as the given one that have its letter in exactly so many places.
func Overlap(alphabet *lm.Alphabet, word []lm.Token, places int) (*Automaton, error) {
	type count struct{ letters, same int }
	return explore(
		classify(alphabet.Len(), func(t lm.Token) int { return slices.Index(word, t) }),
		count{},
		func(c count, t lm.Token) (count, bool) {
			if t == lm.Boundary || c.letters == len(word) {
				return c, t == lm.Boundary && c == count{len(word), places}
			}
			if t == word[c.letters] {
				c.same++
			}
			c.letters++
			return c, c.same <= places
		})
}
