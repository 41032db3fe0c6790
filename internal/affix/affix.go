// Package affix spots words that are only a real word with a common ending or beginning, in any language.
package affix

import (
	"cmp"
	"iter"
	"maps"
	"slices"
)

const (
	longestAffix, shortestStem = 4, 3
	// An affix is common when it accounts for one example in so many, and for a few at least.
	oneIn, fewest = 400, 4
	// A stem may lose its last letter before an ending, if that is one of so many commonest last letters.
	droppable = 4
)

// A rule makes a word from a real one.
type rule struct {
	before, after string
	dropped       string // from the end of the real word, as the e in "making"
	doubled       bool   // the real word's last letter, as in "stopped"
}

// Affixes are the ways in which a language commonly makes one word from another.
type Affixes struct {
	isReal  func(string) bool
	dropped []string
	common  map[rule]bool
}

// Learn finds the affixes that often turn one real word into another among some examples, which are real too.
func Learn(examples []string, isReal func(word string) bool) *Affixes {
	lasts := map[string]int{}
	for _, word := range examples {
		if letters := []rune(word); len(letters) > 0 {
			lasts[string(letters[len(letters)-1])]++
		}
	}
	commonest := slices.SortedFunc(maps.Keys(lasts), func(a, b string) int {
		return cmp.Or(lasts[b]-lasts[a], cmp.Compare(a, b))
	})
	a := &Affixes{isReal: isReal, dropped: commonest[:min(len(commonest), droppable)], common: map[rule]bool{}}

	counts := map[rule]int{}
	for _, word := range examples {
		for r, source := range a.readings(word) {
			if isReal(source) {
				counts[r]++
			}
		}
	}
	for r, count := range counts {
		if count >= max(fewest, len(examples)/oneIn) {
			a.common[r] = true
		}
	}
	return a
}

// Derived reports whether a word is a real one with a common affix.
func (a *Affixes) Derived(word string) bool {
	for r, source := range a.readings(word) {
		if a.common[r] && a.isReal(source) {
			return true
		}
	}
	return false
}

// readings yields each rule that could have made the word, with the word that it would have started from.
func (a *Affixes) readings(word string) iter.Seq2[rule, string] {
	letters := []rune(word)
	return func(yield func(rule, string) bool) {
		for size := 1; size <= longestAffix && len(letters)-size >= shortestStem; size++ {
			cut := len(letters) - size
			stem, ending := string(letters[:cut]), string(letters[cut:])
			if !yield(rule{after: ending}, stem) {
				return
			}
			if cut == shortestStem {
				continue // so short a stem is too often real by chance for the looser readings
			}
			if size > 1 && !yield(rule{before: string(letters[:size])}, string(letters[size:])) {
				return
			}
			if letters[cut-1] == letters[cut-2] && !yield(rule{after: ending, doubled: true}, string(letters[:cut-1])) {
				return
			}
			for _, last := range a.dropped {
				if size > 1 && !yield(rule{after: ending, dropped: last}, stem+last) {
					return
				}
			}
		}
	}
}
