package lm

import (
	"regexp"
	"strings"
	"unicode/utf8"
)

// The signs of a description, by the number of parts that follow. Those for overlaying, mirroring and taking away
// are left out: they describe strokes more than parts, and often several characters at once.
const (
	twoParts   = "⿰⿱⿴⿵⿶⿷⿸⿹⿺\u2ffc\u2ffd"
	threeParts = "⿲⿳"
)

// A description arranges parts, each of which may itself arrange plain parts.
var descriptionPattern = func() string {
	arrange := func(part string) string {
		return "[" + twoParts + "]" + part + "{2}|[" + threeParts + "]" + part + "{3}"
	}
	const plain = `[^\x{0}-\x{24FF}\x{2FF0}-\x{3002}\x{31EF}\x{FF00}-\x{FFEF}]`
	return arrange("(?:" + plain + "|" + arrange(plain) + ")")
}()

var wholeDescription = regexp.MustCompile("^(?:" + descriptionPattern + ")$")

// IsDescription reports whether text is one ideographic description sequence, such as ⿰女子, that a model can learn.
func IsDescription(text string) bool { return wholeDescription.MatchString(text) }

// Arity is the number of parts that a sign of a description arranges, and 0 for any other character.
func Arity(r rune) int {
	switch {
	case r < '⿰' || r > '\u2fff':
		return 0
	case strings.ContainsRune(twoParts, r):
		return 2
	case strings.ContainsRune(threeParts, r):
		return 3
	}
	return 0
}

// descriptionSize returns the bytes of the character or description that a text starts with.
func descriptionSize(text string) (size int) {
	for missing := 1; missing > 0 && size < len(text); {
		r, n := utf8.DecodeRuneInString(text[size:])
		size, missing = size+n, missing-1+Arity(r)
	}
	return size
}

// Parts takes Han characters apart and puts them together. A nil Parts leaves them whole.
type Parts struct {
	table        string
	descriptions map[string]string // by character
	characters   map[string]string // by description
}

// NewParts reads lines that each hold a character and then a description of it, as in 好⿰女子.
// A description belongs to the first character that has it, and a character is learned as the first that it owns.
// So taking apart can always be undone, and of two characters with one description, the second stays whole.
func NewParts(table string) *Parts {
	rows := strings.Count(table, "\n")
	p := &Parts{table, make(map[string]string, rows), make(map[string]string, rows)}
	for line := range strings.Lines(table) {
		_, size := utf8.DecodeRuneInString(line)
		character, description := line[:size], strings.TrimSuffix(line[size:], "\n")
		if description == "" || p.characters[description] != "" {
			continue
		}
		if p.characters[description] = character; p.descriptions[character] == "" {
			p.descriptions[character] = description
		}
	}
	return p
}

// Table returns what [NewParts] read.
func (p *Parts) Table() string {
	if p == nil {
		return ""
	}
	return p.table
}

func (p *Parts) apart(character string) string {
	if p != nil && p.descriptions[character] != "" {
		return p.descriptions[character]
	}
	return character
}

// Together replaces each description in a text by its character, where there is one.
func (p *Parts) Together(text string) string {
	if p == nil {
		return text
	}
	var whole strings.Builder
	for description := range (Spelling{Parts: p}).Characters(text) {
		if sign, size := utf8.DecodeRuneInString(description); Arity(sign) > 0 && p.characters[description] == "" {
			description = description[:size] + p.Together(description[size:])
		}
		if character := p.characters[description]; character != "" {
			description = character
		}
		whole.WriteString(description)
	}
	return whole.String()
}
