package lm_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/wugsmith/wugsmith/lm"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func TestSortedWordsEncodeToSortedTokensAndBack(t *testing.T) {
	rng, letters := rand.New(rand.NewPCG(1, 1)), []rune("\x00 'Zaz\x7fé\u0301я漢\ufffd𐌰")
	words := make([]string, 200)
	for i := range words {
		for range rng.IntN(5) {
			words[i] += string(letters[rng.IntN(len(letters))])
		}
	}
	slices.Sort(words)
	alphabet := must(lm.AlphabetOf(words))
	if alphabet.Len() != len(letters)+1 {
		t.Fatalf("the alphabet is %q", alphabet.Letters())
	}
	var last []lm.Token
	for _, word := range words {
		tokens := must(alphabet.Encode(word))
		if alphabet.Decode(tokens) != word || slices.Contains(tokens, lm.Boundary) || slices.Compare(last, tokens) > 0 {
			t.Errorf("%q encodes to %v, after %v", word, tokens, last)
		}
		last = tokens
	}
}

func TestEncodeNamesTheUnknownLetter(t *testing.T) {
	alphabet := must(lm.AlphabetOf([]string{"café"}))
	for word, want := range map[string]string{"cab": "b", "façe": "ç", "ca\xff": "\xff", "\x00": "\x00"} {
		_, err := alphabet.Encode(word)
		if unknown, ok := errors.AsType[*lm.UnknownLetterError](err); !ok || unknown.Letter != want {
			t.Errorf("%q: got %v, want an error about %q", word, err, want)
		}
	}
}

func TestNewAlphabetRefuses(t *testing.T) {
	for _, letters := range [][]string{nil, {""}, {"a", "b"}, {"", "a", "a"}, {"", "a", ""}} {
		if _, err := lm.NewAlphabet(letters); err == nil {
			t.Errorf("%q made an alphabet", letters)
		}
	}
}
