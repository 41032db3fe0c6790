package corpus

import (
	"strings"
	"unicode/utf8"

	"github.com/wugsmith/wugsmith/data"
)

// A Blocklist finds slurs and obscenities in words. It is safe for many goroutines.
type Blocklist struct {
	spelled  stemTree // stems as they are written
	sounding stemTree // stems after respell
	foreign  *Set     // whole words of other languages
}

// The edges of a word are matched as letters, so that a stem can be tied to them.
const (
	wordStart = "\x02"
	wordEnd   = "\x03"
)

// minRespelled is the length from which a user's stem is distinctive enough to be sought, respelled, inside words.
const minRespelled = 5

// NewBlocklist returns the embedded blocklist with the user's own stems, which count anywhere in a word.
// extra may be nil.
func NewBlocklist(extra *Set) *Blocklist {
	b := &Blocklist{}
	ordinary := map[string]bool{}
	for line := range strings.Lines(data.BlockRules) {
		line, _, _ = strings.Cut(line, "#")
		for rule := range strings.FieldsSeq(line) {
			if word, ok := strings.CutPrefix(rule, "!"); ok {
				ordinary[word] = true
			} else {
				b.add(rule)
			}
		}
	}
	for line := range strings.Lines(data.NaughtyWords) {
		if entry := Normalize(line); !ordinary[entry] {
			b.add(entry)
		}
	}
	var foreign []string
	for line := range strings.Lines(data.NaughtyWordsAbroad) {
		if entry := Normalize(line); !Dictionary().Has(entry) { // English keeps "bite" and "pot"
			foreign = append(foreign, entry)
		}
	}
	b.foreign = NewSet(foreign)
	for i := range extra.Len() {
		rule := "*" + extra.At(i) + "*"
		if utf8.RuneCountInString(extra.At(i)) >= minRespelled {
			rule = "~" + rule
		}
		b.add(rule)
	}
	return b
}

// add takes a rule in the syntax of data/block-rules.txt.
func (b *Blocklist) add(rule string) {
	rule, respelled := strings.CutPrefix(rule, "~")
	stem := string(appendPlain(nil, Unaccented(rule)))
	if stem == "" {
		return
	}
	plural := "s"
	if strings.HasSuffix(stem, "ss") || strings.HasSuffix(stem, "x") || strings.HasSuffix(stem, "h") {
		plural = "es"
	}
	for _, ending := range []string{"", plural} {
		whole := wordStart + stem + ending + wordEnd
		placed := whole
		if strings.HasPrefix(rule, "*") {
			placed = strings.TrimPrefix(placed, wordStart)
		}
		if strings.HasSuffix(rule, "*") {
			placed = strings.TrimSuffix(placed, ending+wordEnd)
		}
		b.spelled.add([]byte(placed))
		if respelled {
			b.sounding.add(respell([]byte(placed)))
		} else {
			b.sounding.add(respell([]byte(whole)))
		}
	}
}

// Blocks reports whether a word, or any part of one with spaces or hyphens, holds a blocked stem.
func (b *Blocklist) Blocks(word string) bool {
	if word = Normalize(word); b.foreign.Has(word) {
		return true
	}
	word = Unaccented(word)
	if b.blocksWhole(word) {
		return true
	}
	if strings.ContainsFunc(word, isSeparator) {
		for part := range strings.FieldsFuncSeq(word, isSeparator) {
			if b.blocksWhole(part) {
				return true
			}
		}
	}
	return false
}

func (b *Blocklist) blocksWhole(word string) bool {
	text := append(make([]byte, 0, 64), wordStart...)
	text = append(appendPlain(text, word), wordEnd...)
	return b.spelled.occursIn(text) || b.sounding.occursIn(respell(text))
}

func isSeparator(r rune) bool {
	return r == ' ' || r == '-' || r == '\'' || r == '.' || r == '_' || r == '*'
}

// lookalikes maps digits and signs to the letters that they stand in for.
var lookalikes = [256]byte{'0': 'o', '1': 'i', '3': 'e', '4': 'a', '5': 's', '7': 't', '8': 'b', '9': 'g', '@': 'a', '$': 's', '!': 'i'}

// appendPlain appends a word without its separators, and with letters for their lookalikes.
func appendPlain(text []byte, word string) []byte {
	for _, c := range []byte(word) {
		if letter := lookalikes[c]; letter != 0 {
			text = append(text, letter)
		} else if !isSeparator(rune(c)) {
			text = append(text, c)
		}
	}
	return text
}

// respell rewrites text in place with one spelling for each sound that English spells in several ways.
func respell(text []byte) []byte {
	out := text[:0]
	for i := 0; i < len(text); i++ {
		c, next := text[i], byte(0)
		if i+1 < len(text) {
			next = text[i+1]
		}
		switch {
		case c == 'p' && next == 'h':
			c, i = 'f', i+1
		case c == 'c' && (next == 'k' || next == 'q'):
			c, i = 'k', i+1
		case c == 'c' && (next == 'e' || next == 'i' || next == 'y'), c == 'z':
			c = 's'
		case c == 'c' && next != 'h', c == 'q':
			c = 'k'
		case c == 'y':
			c = 'i'
		}
		out = append(out, c)
	}
	return out
}
