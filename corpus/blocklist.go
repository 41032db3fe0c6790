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
		foreign = append(foreign, Normalize(line))
	}
	b.foreign = NewSet(foreign)
	for stem := range extra.All() {
		rule := "*" + stem + "*"
		if utf8.RuneCountInString(stem) >= minRespelled {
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
	text := appendPlain(append(make([]byte, 0, 64), wordStart...), word)
	hasParts := len(text) < len(wordStart)+len(word)
	if text = append(text, wordEnd...); b.spelled.occursIn(text) || b.sounding.occursIn(respell(text)) {
		return true
	}
	if hasParts {
		for part := range strings.FieldsFuncSeq(word, isSeparator) {
			if b.Blocks(part) {
				return true
			}
		}
	}
	return false
}

func isSeparator(r rune) bool { return strings.ContainsRune(" -'._*", r) }

// plainBytes maps a digit or sign to the letter that it stands in for, a separator to 0, and the rest to themselves.
var plainBytes = func() (plain [256]byte) {
	for c := range plain {
		if !isSeparator(rune(c)) {
			plain[c] = byte(c)
		}
	}
	for pair := range strings.FieldsSeq("0o 1i 3e 4a 5s 7t 8b 9g @a $s !i") {
		plain[pair[0]] = pair[1]
	}
	return plain
}()

func appendPlain(text []byte, word string) []byte {
	for _, c := range []byte(word) {
		if c = plainBytes[c]; c != 0 {
			text = append(text, c)
		}
	}
	return text
}

// sameSound maps a letter to the one that stands for its sound.
var sameSound = func() (same [256]byte) {
	for c := range same {
		same[c] = byte(c)
	}
	same['q'], same['y'], same['z'] = 'k', 'i', 's'
	return same
}()

// respell rewrites text in place with one spelling for each sound that English spells in several ways.
func respell(text []byte) []byte {
	out := text[:0]
	for i := 0; i < len(text); i++ {
		c, next := sameSound[text[i]], byte(0)
		if i+1 < len(text) {
			next = sameSound[text[i+1]]
		}
		switch {
		case next == 'h' && c == 'p':
			c, i = 'f', i+1
		case c != 'c' || next == 'h':
		case next == 'e' || next == 'i':
			c = 's'
		case next == 'k':
			c, i = 'k', i+1
		default:
			c = 'k'
		}
		out = append(out, c)
	}
	return out
}
