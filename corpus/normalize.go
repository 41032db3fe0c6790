package corpus

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Normalize applies the one spelling rule: lower case, composed accents (NFC), single spaces and none at the ends,
// plain apostrophes and hyphens, and no invisible formatting. Joiners stay, since Persian and emoji need them.
//
// İ becomes a plain i. I becomes i as well: only a whole file can show that it is Turkish, and the reader sees to that.
// A capital Σ becomes ς at the end of a word, but a small σ stays, because a prefix may end in one.
func Normalize(word string) string {
	capitals := false
	for i, c := range []byte(word) {
		if c-'a' < 26 {
			continue
		}
		if c < ' ' || c >= utf8.RuneSelf || c == ' ' && (i == 0 || i == len(word)-1 || word[i-1] == ' ') {
			return normalizeUnicode(word)
		}
		capitals = capitals || c-'A' < 26
	}
	if capitals {
		return strings.ToLower(word)
	}
	return word
}

func normalizeUnicode(word string) string {
	word = strings.Map(plainForm, word)
	if strings.Contains(word, " ") {
		word = strings.Join(strings.Fields(word), " ")
	}
	word = strings.ToLower(markFinalSigma(word))
	for strings.Contains(word, dottedI) {
		word = strings.ReplaceAll(word, dottedI, "i")
	}
	return norm.NFC.String(word)
}

// dottedI is İ decomposed, or as most programs lower it.
const dottedI = "i\u0307"

// plainForm undoes what word processors and web pages do to text. It returns -1 for a character to remove.
func plainForm(r rune) rune {
	switch r {
	case '’', '‘':
		return '\''
	case '\u2010', '\u2011': // hyphens
		return '-'
	case 0, '\u00ad', '\u061c', '\u200b', '\u200e', '\u200f', '\u2060', '\ufeff': // padding, soft hyphen, zero widths, direction marks
		return -1
	}
	switch {
	case unicode.IsSpace(r):
		return ' '
	case '\u202a' <= r && r <= '\u202e', '\u2066' <= r && r <= '\u2069': // direction overrides
		return -1
	}
	return r
}

func markFinalSigma(word string) string {
	if !strings.Contains(word, "Σ") {
		return word
	}
	letters := []rune(word)
	for i, r := range letters {
		if r == 'Σ' && i > 0 && isLetterOrMark(letters[i-1]) && (i+1 == len(letters) || !isLetterOrMark(letters[i+1]) && letters[i+1] != '\'') {
			letters[i] = 'ς'
		}
	}
	return string(letters)
}

func isLetterOrMark(r rune) bool { return unicode.IsLetter(r) || unicode.IsMark(r) }

// Unaccented strips a normalised word of the accents that Latin, Greek and Cyrillic letters take.
func Unaccented(word string) string {
	if isASCII(word) {
		return word
	}
	return norm.NFC.String(strings.Map(func(r rune) rune {
		if '\u0300' <= r && r <= '\u036f' {
			return -1
		}
		return r
	}, norm.NFD.String(word)))
}

func isASCII(s string) bool {
	for _, c := range []byte(s) {
		if c >= utf8.RuneSelf {
			return false
		}
	}
	return true
}
