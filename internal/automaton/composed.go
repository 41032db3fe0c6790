package automaton

import (
	"regexp"
	"regexp/syntax"
	"strings"

	"github.com/wugsmith/wugsmith/corpus"
	"github.com/wugsmith/wugsmith/lm"
)

// This file serves the alphabets in which several letters make one character: Hangul jamo, and the parts of Han.

// Whole allows any run of whole characters.
func Whole(alphabet *lm.Alphabet) (*Automaton, error) {
	pattern := ""
	if alphabet.Composes() {
		pattern = "^" + alphabet.CharacterPattern() + "*$"
	}
	re, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil {
		return nil, err
	}
	return Pattern(alphabet, re)
}

// characters allows the words of shortest to longest whole characters.
func characters(alphabet *lm.Alphabet, shortest, longest int) (*Automaton, error) {
	whole, err := Whole(alphabet)
	if err != nil || whole.Empty() {
		return whole, err
	}
	type count struct {
		state      State
		characters int
	}
	counted, err := explore(whole.classes, count{}, func(c count, t lm.Token) (count, bool) {
		canEnd := whole.Next(c.state, lm.Boundary) != Dead
		if t == lm.Boundary {
			return c, canEnd && c.characters >= shortest
		}
		// With no upper limit, counting past the lower one would only multiply the states.
		if canEnd && !lm.IsFinal(alphabet.Letters()[t]) && (c.characters < shortest || longest < corpus.MaxWordLength) {
			c.characters++
		}
		c.state = whole.Next(c.state, t)
		return c, c.state != Dead && c.characters <= longest
	})
	if err != nil {
		return nil, err
	}
	bounded, err := tokens(alphabet, 1, corpus.MaxWordLength)
	if err != nil {
		return nil, err
	}
	return Intersect(counted, bounded)
}

// OverLetters rewrites, in place, a pattern for whole characters as one for their letters. It errs toward allowing:
// a large class takes any character, and \b any place. So finished words must still be matched against the original.
func OverLetters(alphabet *lm.Alphabet, re *syntax.Regexp) *syntax.Regexp {
	parse := func(pattern string) *syntax.Regexp {
		re, _ := syntax.Parse(pattern, syntax.Perl|syntax.FoldCase) // it is made of quoted text and fixed patterns
		return re
	}
	var rewrite func(re *syntax.Regexp)
	rewrite = func(re *syntax.Regexp) {
		switch re.Op {
		case syntax.OpLiteral:
			literal := syntax.Regexp{Op: syntax.OpConcat}
			for _, r := range re.Rune {
				literal.Sub = append(literal.Sub, parse(lettersOf(alphabet, []rune{r, r})))
			}
			*re = literal
		case syntax.OpCharClass:
			*re = *parse(lettersOf(alphabet, re.Rune))
		case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
			*re = *parse(alphabet.CharacterPattern())
		case syntax.OpWordBoundary, syntax.OpNoWordBoundary:
			*re = *parse("")
		default:
			for _, sub := range re.Sub {
				rewrite(sub)
			}
		}
	}
	rewrite(re)
	return &syntax.Regexp{Op: syntax.OpConcat, Sub: []*syntax.Regexp{parse("^" + alphabet.CharacterPattern() + "*"), re, parse(lm.NoFinal)}}
}

// lettersOf returns a pattern for the letters of any character in some ranges, which come as pairs.
func lettersOf(alphabet *lm.Alphabet, ranges []rune) string {
	const mostListed = 64
	var choices []string
	for i := 0; i < len(ranges); i += 2 {
		for r := ranges[i]; r <= ranges[i+1]; r++ {
			if len(choices) == mostListed || lm.Arity(r) > 0 {
				return alphabet.CharacterPattern()
			}
			choices = append(choices, Quote(alphabet, string(r)))
		}
	}
	if choices == nil {
		return `\x00` // which no word holds
	}
	return strings.Join(choices, "|")
}

// Quote returns a pattern for the letters of a text.
func Quote(alphabet *lm.Alphabet, text string) string {
	if alphabet.Composes() {
		var letters strings.Builder
		for letter := range alphabet.Split(text) {
			letters.WriteString(letter)
		}
		text = letters.String()
	}
	return regexp.QuoteMeta(text)
}
