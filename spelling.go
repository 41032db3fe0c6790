package wugsmith

import (
	"fmt"
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/wugsmith/wugsmith/corpus"
	"github.com/wugsmith/wugsmith/lm"
)

// Unit says what the model's tokens are. Files for it are to be read with the same [corpus.Options.Unit].
func (m *Model) Unit() lm.Unit { return m.core.Alphabet().Unit }

// encode and spell are the only ways between a word's text and its tokens.
func (m *Model) encode(word string) ([]lm.Token, error) { return m.core.Alphabet().Encode(word) }
func (m *Model) spell(word []lm.Token) string           { return m.core.Alphabet().Decode(word) }

// normalize spells a user's word as the model's list would. A symbol keeps its case if the model has it so.
func (m *Model) normalize(word string) string {
	alphabet := m.core.Alphabet()
	if !alphabet.Spaced() {
		return alphabet.Parts.Together(corpus.Normalize(word))
	}
	symbols := strings.Fields(corpus.NormalizeSymbols(word))
	for i, symbol := range symbols {
		for _, cased := range []string{symbol, strings.ToUpper(symbol), strings.ToLower(symbol)} {
			if _, ok := alphabet.Token(cased); ok {
				symbols[i] = cased
				break
			}
		}
	}
	return strings.Join(symbols, " ")
}

// readsBack reports whether a word's text, if a user gave it, would be the same tokens.
func (m *Model) readsBack(word []lm.Token, text string) bool {
	if !m.core.Alphabet().Composes() {
		return norm.NFC.IsNormalString(text)
	}
	again, err := m.encode(text)
	return err == nil && slices.Equal(again, word)
}

// encodeGiven encodes a word that a user gave.
func (m *Model) encodeGiven(word string) ([]lm.Token, error) {
	tokens, err := m.encode(word)
	if err == nil && (len(tokens) == 0 || len(tokens) > corpus.MaxWordLength) {
		return nil, fmt.Errorf("a word has 1 to %d letters", corpus.MaxWordLength)
	}
	return tokens, err
}

// encodeAll leaves out the words with a letter that the model lacks.
func (m *Model) encodeAll(words iter.Seq[string]) (encoded [][]lm.Token) {
	for word := range words {
		if tokens, err := m.encode(word); err == nil {
			encoded = append(encoded, tokens)
		}
	}
	return encoded
}

// compact writes a word with one code point for each thing that a reader counts, as edits and patterns need.
// A symbol gets a code point of its own, and a description of a Han character stands as its first sign.
func (m *Model) compact(word string) string {
	alphabet := m.core.Alphabet()
	var points []rune
	switch {
	case alphabet.Spaced():
		const pastSurrogates = 0xe000
		for symbol := range alphabet.Split(word) {
			t, _ := alphabet.Token(symbol)
			points = append(points, pastSurrogates+rune(t))
		}
	case alphabet.Parts != nil:
		for character := range alphabet.Characters(word) {
			r, _ := utf8.DecodeRuneInString(character)
			points = append(points, r)
		}
	default:
		return word
	}
	return string(points)
}
