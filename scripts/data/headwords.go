package main

import (
	"regexp"
	"slices"

	"github.com/wugsmith/wugsmith/corpus"
)

// SCOWL sizes.
const (
	commonSize   = 55 // the rarest words to train on
	everydaySize = 35 // the rarest words in -ly and -ness, which would otherwise teach a model little else
	basicSize    = 20 // the rarest plurals that make a noun of a word in -ing
	baseSize     = 70 // the rarest words that another may be an inflection of
)

var (
	plainWord = regexp.MustCompile(`^[a-z]{2,}$`)
	hasVowel  = regexp.MustCompile(`[aeiouy]`)
)

// A lexicon maps lower-case words to the smallest SCOWL size that holds them.
type lexicon map[string]int

// headwords returns the common words of American English, sorted, without names, abbreviations or inflections.
func headwords(scowl []scowlFile) []string {
	known := lexicon{}
	for _, file := range scowl {
		if file.size > baseSize || file.category != "english-words" && file.category != "american-words" {
			continue
		}
		for _, word := range file.words {
			word = corpus.Unaccented(word)
			if size, seen := known[word]; plainWord.MatchString(word) && hasVowel.MatchString(word) && (!seen || file.size < size) {
				known[word] = file.size
			}
		}
	}
	var words []string
	for word, size := range known {
		derived := known.sizeOfBase(word, "ly") != 0 || known.sizeOfBase(word, "ness") != 0
		if size <= commonSize && !known.inflected(word) && (size <= everydaySize || !derived) {
			words = append(words, word)
		}
	}
	slices.Sort(words)
	return words
}
