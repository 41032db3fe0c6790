package lm

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"
)

// A Token is a letter's place in an alphabet.
type Token int32

// Boundary both starts and ends a word. It is spelled as the empty string.
const Boundary Token = 0

// An Alphabet maps letters, which are Unicode code points, to tokens and back.
type Alphabet struct {
	letters []string
	tokens  map[string]Token
	ascii   [utf8.RuneSelf]Token // spares most lists the map; Boundary where the letter is missing
}

// UnknownLetterError reports a letter that an alphabet lacks.
type UnknownLetterError struct{ Letter string }

func (e *UnknownLetterError) Error() string {
	return fmt.Sprintf("the model has no letter %q", e.Letter)
}

// NewAlphabet returns the alphabet whose token i is letters[i]. Entry 0 is the boundary, "".
func NewAlphabet(letters []string) (*Alphabet, error) {
	if len(letters) < 2 || letters[Boundary] != "" {
		return nil, errors.New("an alphabet needs the word boundary and at least one letter")
	}
	a := &Alphabet{letters: slices.Clone(letters), tokens: make(map[string]Token, len(letters))}
	for i, letter := range letters {
		if _, seen := a.tokens[letter]; seen {
			return nil, fmt.Errorf("the alphabet holds %q twice", letter)
		}
		a.tokens[letter] = Token(i)
		if len(letter) == 1 && letter[0] < utf8.RuneSelf {
			a.ascii[letter[0]] = Token(i)
		}
	}
	return a, nil
}

// AlphabetOf returns the letters of the words in code point order, so that sorted words encode to sorted tokens.
func AlphabetOf(words []string) (*Alphabet, error) {
	seen := map[rune]bool{}
	for _, word := range words {
		for _, r := range word {
			seen[r] = true
		}
	}
	letters := []string{""}
	for _, r := range slices.Sorted(maps.Keys(seen)) {
		letters = append(letters, string(r))
	}
	return NewAlphabet(letters)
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

// Encode returns a word's tokens, without boundaries, or an [*UnknownLetterError].
func (a *Alphabet) Encode(word string) ([]Token, error) {
	tokens := make([]Token, 0, utf8.RuneCountInString(word))
	for letter := range strings.SplitSeq(word, "") {
		t, ok := a.Token(letter)
		if !ok {
			return nil, &UnknownLetterError{letter}
		}
		tokens = append(tokens, t)
	}
	return tokens, nil
}

// Decode spells tokens as a word.
func (a *Alphabet) Decode(tokens []Token) string {
	var word strings.Builder
	word.Grow(len(tokens))
	for _, t := range tokens {
		word.WriteString(a.letters[t])
	}
	return word.String()
}
