package lm

import (
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// A Token is a letter's place in an alphabet.
type Token int32

// Boundary both starts and ends a word. It is spelled as the empty string.
const Boundary Token = 0

// MaxTokens is the size of the largest alphabet.
const MaxTokens = 1_000_000

// An Alphabet maps text to tokens and back. Its [Spelling] says what a letter is.
type Alphabet struct {
	Spelling
	letters []string
	tokens  map[string]Token
	ascii   [utf8.RuneSelf]Token // spares most lists the map; Boundary where the letter is missing
	jamo    bool                 // some letters are Hangul jamo
}

// UnknownLetterError reports a letter that an alphabet lacks.
type UnknownLetterError struct{ Letter string }

func (e *UnknownLetterError) Error() string {
	return fmt.Sprintf("the model has no letter %q", e.Letter)
}

// NewAlphabet is [Spelling.NewAlphabet] for plain letters.
func NewAlphabet(letters []string) (*Alphabet, error) { return Spelling{}.NewAlphabet(letters) }

// NewAlphabet returns the alphabet whose token i is letters[i]. Entry 0 is the boundary, "".
func (s Spelling) NewAlphabet(letters []string) (*Alphabet, error) {
	if len(letters) < 2 || letters[Boundary] != "" {
		return nil, errors.New("an alphabet needs the word boundary and at least one letter")
	}
	a := &Alphabet{Spelling: s, letters: slices.Clone(letters), tokens: make(map[string]Token, len(letters))}
	for i, letter := range letters {
		if _, seen := a.tokens[letter]; seen {
			return nil, fmt.Errorf("the alphabet holds %q twice", letter)
		}
		a.tokens[letter] = Token(i)
		if len(letter) == 1 && letter[0] < utf8.RuneSelf {
			a.ascii[letter[0]] = Token(i)
		}
		if r, _ := utf8.DecodeRuneInString(letter); isInitial(r) && !s.Spaced() {
			a.jamo = true
		}
	}
	return a, nil
}

// AlphabetOf is [Spelling.AlphabetOf] for plain letters.
func AlphabetOf(words []string) (*Alphabet, error) { return Spelling{}.AlphabetOf(words) }

// AlphabetOf returns the letters of the texts in code point order.
func (s Spelling) AlphabetOf(texts []string) (*Alphabet, error) {
	seen := map[string]bool{"": true}
	var ascii [utf8.RuneSelf]bool
	for _, text := range texts {
		for letter := range s.split(text, true) {
			if len(letter) == 1 && letter[0] < utf8.RuneSelf {
				if ascii[letter[0]] {
					continue
				}
				ascii[letter[0]] = true
			}
			if seen[letter] = true; len(seen) > MaxTokens {
				return nil, fmt.Errorf("there are over %d different %vs, the limit; use less text", MaxTokens, s.Unit)
			}
		}
	}
	return s.NewAlphabet(slices.Sorted(maps.Keys(seen)))
}

// Len counts the tokens, the boundary among them.
func (a *Alphabet) Len() int { return len(a.letters) }

// Letters lists each token's spelling. The caller must not change it.
func (a *Alphabet) Letters() []string { return a.letters }

// Token finds a letter.
func (a *Alphabet) Token(letter string) (Token, bool) {
	if len(letter) == 1 && letter[0] < utf8.RuneSelf {
		t := a.ascii[letter[0]]
		return t, t != Boundary
	}
	t, ok := a.tokens[letter]
	return t, ok
}

// Split yields the letters of a text, whether or not the alphabet has them.
func (a *Alphabet) Split(text string) iter.Seq[string] { return a.split(text, a.jamo) }

// Encode returns a text's tokens, without boundaries, or an [*UnknownLetterError].
func (a *Alphabet) Encode(text string) ([]Token, error) {
	size := utf8.RuneCountInString(text)
	if a.Spaced() {
		size = strings.Count(text, " ") + strings.Count(text, "\n") + 1
	}
	tokens := make([]Token, 0, size)
	if !a.Spaced() && !a.Composes() { // an iterator would cost a long list more than the lookups
		for rest := text; rest != ""; {
			_, size := utf8.DecodeRuneInString(rest)
			t, ok := a.Token(rest[:size])
			if !ok {
				return nil, &UnknownLetterError{rest[:size]}
			}
			tokens, rest = append(tokens, t), rest[size:]
		}
		return tokens, nil
	}
	return a.appendTokens(tokens, text)
}

func (a *Alphabet) appendTokens(tokens []Token, text string) ([]Token, error) {
	for letter := range a.Split(text) {
		t, ok := a.Token(letter)
		if !ok {
			return nil, &UnknownLetterError{letter}
		}
		tokens = append(tokens, t)
	}
	return tokens, nil
}

// Decode spells tokens as text.
func (a *Alphabet) Decode(tokens []Token) string {
	var letters strings.Builder
	letters.Grow(len(tokens))
	for i, t := range tokens {
		if a.Spaced() && i > 0 && a.letters[t] != Paragraph && a.letters[tokens[i-1]] != Paragraph {
			letters.WriteByte(' ')
		}
		letters.WriteString(a.letters[t])
	}
	text := a.Parts.Together(letters.String())
	if a.jamo {
		text = norm.NFC.String(text)
	}
	return text
}

// Length counts what a reader would call the letters of a word: its symbols, or its whole characters.
func (a *Alphabet) Length(word []Token) (n int) {
	if !a.Composes() {
		return len(word)
	}
	for range a.Characters(a.Decode(word)) {
		n++
	}
	return n
}
