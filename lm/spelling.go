package lm

import (
	"fmt"
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// A Unit is what one token of a model stands for.
type Unit string

// The units.
const (
	Letters Unit = ""       // a code point, a Hangul jamo or a part of a Han character
	Symbols Unit = "symbol" // what stands between spaces in a word, such as a phoneme
	Words   Unit = "word"   // what stands between spaces in running text
)

// ParseUnit reads a unit's name.
func ParseUnit(name string) (Unit, error) {
	switch unit := Unit(name); unit {
	case Letters, Symbols, Words:
		return unit, nil
	case "letter":
		return Letters, nil
	}
	return "", fmt.Errorf("there is no unit %q; choose letter, word or symbol", name)
}

func (u Unit) String() string {
	if u == Letters {
		return "letter"
	}
	return string(u)
}

// Paragraph is the letter that stands for a blank line where spaces part the letters.
const Paragraph = "\n\n"

// A Spelling says how text falls into a model's letters. The zero value takes code points, and Hangul as jamo.
type Spelling struct {
	Unit  Unit
	Parts *Parts // takes Han characters apart; may be nil
}

// Spaced reports whether spaces part the letters.
func (s Spelling) Spaced() bool { return s.Unit != Letters }

// Equal reports whether two spellings are the same.
func (s Spelling) Equal(other Spelling) bool {
	return s.Unit == other.Unit && s.Parts.Table() == other.Parts.Table()
}

// split yields the letters of a text.
func (s Spelling) split(text string, jamo bool) iter.Seq[string] {
	if s.Spaced() {
		return splitAtSpaces(text)
	}
	return func(yield func(string) bool) {
		for rest := text; rest != ""; {
			size := s.characterSize(rest)
			letters := rest[:size]
			if rest = rest[size:]; size > 1 {
				letters = s.Parts.apart(letters)
				if r, _ := utf8.DecodeRuneInString(letters); jamo && '가' <= r && r <= '힣' {
					letters = norm.NFD.String(letters)
				}
			}
			for letters != "" {
				_, size := utf8.DecodeRuneInString(letters)
				if !yield(letters[:size]) {
					return
				}
				letters = letters[size:]
			}
		}
	}
}

func splitAtSpaces(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for rest := strings.TrimSpace(text); rest != ""; {
			end := strings.IndexFunc(rest, unicode.IsSpace)
			if end < 0 {
				end = len(rest)
			}
			next := strings.TrimLeftFunc(rest[end:], unicode.IsSpace)
			if !yield(rest[:end]) || strings.Count(rest[end:len(rest)-len(next)], "\n") > 1 && !yield(Paragraph) {
				return
			}
			rest = next
		}
	}
}

// Characters yields a text's characters as a reader counts them: a description of a Han character is one.
func (s Spelling) Characters(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for rest := text; rest != ""; {
			size := s.characterSize(rest)
			if !yield(rest[:size]) {
				return
			}
			rest = rest[size:]
		}
	}
}

func (s Spelling) characterSize(text string) int {
	if s.Parts != nil {
		return descriptionSize(text)
	}
	_, size := utf8.DecodeRuneInString(text)
	return size
}

// The jamo that start a Hangul syllable, carry it and may close it, as ranges of a character class.
const (
	initials = `\x{1100}-\x{1112}`
	vowels   = `\x{1161}-\x{1175}`
	finals   = `\x{11A8}-\x{11C2}`
)

func isInitial(r rune) bool { return 0x1100 <= r && r <= 0x1112 }

// IsFinal reports whether a letter closes a Hangul syllable, which was whole without it too.
func IsFinal(letter string) bool { return "\u11a8" <= letter && letter <= "\u11c2" }

// NoFinal is a regular expression for what may follow a whole character.
const NoFinal = `(?:[^` + finals + `]|$)`

// Composes reports whether some characters are made of several letters.
func (a *Alphabet) Composes() bool { return a.jamo || a.Parts != nil }

// CharacterPattern returns a regular expression for the letters of any one character, side by side.
func (a *Alphabet) CharacterPattern() string {
	composed, pieces := "", `\x00`
	if a.jamo {
		composed, pieces = "["+initials+"]["+vowels+"]["+finals+"]?|", initials+vowels+finals
	}
	if a.Parts != nil {
		composed, pieces = composed+descriptionPattern+"|", pieces+twoParts+threeParts
	}
	return "(?:" + composed + "[^" + pieces + "])"
}
