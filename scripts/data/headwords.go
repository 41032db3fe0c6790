package main

import (
	"regexp"
	"slices"
	"strings"

	"github.com/wugsmith/wugsmith/corpus"
)

// SCOWL sizes.
const (
	commonSize   = 55 // the rarest words to train on
	everydaySize = 35 // the rarest words in -ly and -ness, which would otherwise teach a model little else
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
		if size <= commonSize && !known.inflected(word) && (size <= everydaySize || !known.derives(word, "ly") && !known.derives(word, "ness")) {
			words = append(words, word)
		}
	}
	slices.Sort(words)
	return words
}

func (l lexicon) has(word string) bool { return l[word] != 0 }

func (l lexicon) inflected(word string) bool {
	if stem, ok := strings.CutSuffix(word, "men"); ok && l.has(stem+"man") {
		return true
	}
	if stem, ok := strings.CutSuffix(word, "est"); ok && l.has(stem+"er") && l.derives(word, "est") {
		return true
	}
	if stem, ok := strings.CutSuffix(word, "er"); ok && l.has(stem+"est") && l.derives(word, "er") {
		return true
	}
	return !strings.HasSuffix(word, "ss") && l.derives(word, "s") || l.derives(word, "es") || l.derives(word, "ed") || l.derives(word, "ing")
}

// derives reports whether word is a known word plus the suffix, by the usual rules of spelling.
func (l lexicon) derives(word, suffix string) bool {
	stem, ok := strings.CutSuffix(word, suffix)
	if !ok || len(stem) < 2 {
		return false
	}
	last, shorter := stem[len(stem)-1], stem[:len(stem)-1]
	if l.has(stem) || last == 'i' && suffix != "s" && l.has(shorter+"y") {
		return true
	}
	doubled := last == shorter[len(shorter)-1] || strings.HasSuffix(stem, "ck")
	return hasVowel.MatchString(suffix[:1]) && hasVowel.MatchString(stem) && (l.has(stem+"e") || doubled && l.has(shorter))
}
