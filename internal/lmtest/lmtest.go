// Package lmtest holds small models and word lists for tests.
package lmtest

import (
	"context"
	"slices"
	"testing"

	"github.com/wugsmith/wugsmith/internal/modelfile"
	"github.com/wugsmith/wugsmith/lm"
	"github.com/wugsmith/wugsmith/ngram"
)

// NGram trains an n-gram on words, and returns it with its file.
func NGram(t testing.TB, opts ngram.Options, words ...string) (*ngram.Model, *modelfile.File) {
	t.Helper()
	alphabet, err := lm.AlphabetOf(words)
	if err != nil {
		t.Fatal(err)
	}
	encoded := make([][]lm.Token, len(words))
	for i, word := range words {
		encoded[i], _ = alphabet.Encode(word) // the alphabet is theirs
	}
	model, err := ngram.Train(context.Background(), alphabet, encoded, nil, opts)
	if err != nil {
		t.Fatal(err)
	}
	return model, &modelfile.File{
		Kind: modelfile.NGram, Alphabet: alphabet, Tensors: model.Tensors(), Words: slices.Sorted(slices.Values(words)),
	}
}

// AllWords lists every word of an alphabet up to a length, the empty one first.
func AllWords(alphabet *lm.Alphabet, longest int) [][]lm.Token {
	words := [][]lm.Token{{}}
	for i := 0; len(words[i]) < longest; i++ {
		for t := 1; t < alphabet.Len(); t++ {
			words = append(words, append(slices.Clone(words[i]), lm.Token(t)))
		}
	}
	return words
}
