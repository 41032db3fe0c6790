package corpus

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A trait is something in a word that may or may not belong in its list: a script, digits, or one sign.
// The list decides: tone numbers belong in pinyin and not in French.
type trait struct {
	reason string // as the summary gives it
	sign   rune
	need   need
}

// need is how common a trait must be to belong.
type need int

const (
	aFew    need = iota // in more than a few words
	aThird              // in a third of the words
	nothing             // no share is enough
)

var (
	digits     = trait{reason: "with digits", need: aThird}
	symbols    = trait{reason: "with emoji or symbols"}
	markup     = trait{reason: "with markup or unprintable characters", need: nothing}
	noLetters  = trait{reason: "with no letters", need: nothing}
	markFirst  = trait{reason: "starting with a combining mark", need: nothing}
	overlong   = trait{reason: fmt.Sprintf("longer than %d letters", MaxWordLength), need: nothing}
	latin      = scriptTrait("Latin")
	hanAndKana = scriptTrait("Han or kana")
)

func scriptTrait(name string) trait {
	return trait{reason: "in " + strings.ReplaceAll(name, "_", " ") + " script"}
}

func (t trait) belongs(words, total int) bool {
	switch t.need {
	case aFew:
		return 10*words > total && (words > 3 || 5*words > total)
	case aThird:
		return 3*words >= total
	}
	return false
}

// traitOf returns false for what any word may hold. Letters are judged by script and never one by one,
// because most of a large alphabet is rare.
func traitOf(r rune) (trait, bool) {
	switch {
	case strings.ContainsRune(" -'·・‿\u200c\u200d", r):
		return trait{}, false
	case unicode.IsControl(r) || strings.ContainsRune("<>\ufffd", r):
		return markup, true
	case unicode.IsDigit(r) || unicode.Is(unicode.No, r) || r == 'ª' || r == 'º':
		return digits, true
	case unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana) || 0x20000 <= r && r <= 0x3ffff:
		return hanAndKana, true
	case unicode.Is(unicode.Co, r):
		return scriptTrait("a private-use"), true
	case unicode.Is(unicode.So, r) || 0x1f000 <= r && r <= 0x1faff || 0xe0020 <= r && r <= 0xe007f:
		return symbols, true
	}
	for name, script := range unicode.Scripts {
		if script != unicode.Common && script != unicode.Inherited && unicode.Is(script, r) {
			return scriptTrait(name), true
		}
	}
	if isLetterOrMark(r) || isPhonetic(r) {
		return trait{}, false
	}
	return trait{reason: "with punctuation", sign: r, need: aThird}, true
}

// isPhonetic covers the IPA's own letters and its marks of stress, length and tone.
func isPhonetic(r rune) bool { return 0x250 <= r && r <= 0x2ff }

// A strayFinder numbers the traits that it meets, and remembers each character's.
type strayFinder struct {
	traits  []trait
	numbers map[trait]int
	low     [0x800]int // a character's trait number plus 2; 1 for none; 0 until it is met
	high    map[rune]int
}

func (f *strayFinder) number(t trait) int {
	n, ok := f.numbers[t]
	if !ok {
		n = len(f.traits)
		f.traits, f.numbers[t] = append(f.traits, t), n
	}
	return n
}

// numberOf returns the number of a character's trait, or -1.
func (f *strayFinder) numberOf(r rune) int {
	isLow := int(r) < len(f.low)
	if isLow && f.low[r] != 0 {
		return f.low[r] - 2
	}
	n, ok := f.high[r]
	if !ok {
		n = -1
		if t, ok := traitOf(r); ok {
			n = f.number(t)
		}
		if f.high[r] = n; isLow {
			f.low[r] = n + 2
		}
	}
	return n
}

// appendTraits appends the numbers of a word's traits, each once.
func (f *strayFinder) appendTraits(found []int, word string) []int {
	first, _ := utf8.DecodeRuneInString(word)
	switch {
	case len(word) > MaxWordLength && utf8.RuneCountInString(word) > MaxWordLength:
		return append(found, f.number(overlong))
	case first >= utf8.RuneSelf && unicode.IsMark(first):
		return append(found, f.number(markFirst))
	case !unicode.IsLetter(first) && strings.ContainsAny(word, "\ufe0f\u20e3") && !strings.ContainsFunc(word, isASCIILetter):
		return append(found, f.number(symbols)) // ‼️ and 1️⃣ are emoji made of punctuation and digits
	case !unicode.IsLetter(first) && !strings.ContainsFunc(word, func(r rune) bool { n := f.numberOf(r); return n >= 0 && f.traits[n].need == aFew }):
		return append(found, f.number(noLetters))
	}
	last := -1
	for _, r := range word {
		n := f.numberOf(r)
		if n == last || n < 0 {
			continue
		}
		// The IPA borrows three Greek letters, and parts syllables with a full stop.
		if strings.ContainsRune("βθχ", r) && strings.ContainsFunc(word, isLatin) || r == '.' && strings.ContainsFunc(word, isPhonetic) {
			n = f.number(latin)
		}
		if last = n; !slices.Contains(found, n) {
			found = append(found, n)
		}
	}
	return found
}

func isASCIILetter(r rune) bool { return 'a' <= r && r <= 'z' }

func isLatin(r rune) bool { return unicode.Is(unicode.Latin, r) }

// dropStrays removes, in place, the words that do not belong with the rest, and their counts if there are any.
func (s *source) dropStrays(words []string, counts []float64) ([]string, []float64) {
	f := &strayFinder{numbers: map[trait]int{}, high: map[rune]int{}}
	var found, holders []int
	for _, word := range words {
		found = f.appendTraits(found[:0], word)
		holders = append(holders, make([]int, len(f.traits)-len(holders))...)
		for _, n := range found {
			holders[n]++
		}
	}
	stray := make([]bool, len(f.traits))
	for n, t := range f.traits {
		stray[n] = !t.belongs(holders[n], len(words))
	}
	if !slices.Contains(stray, true) {
		return words, counts
	}
	return s.dropWhere(words, counts, func(word string) string {
		found = f.appendTraits(found[:0], word)
		if at := slices.IndexFunc(found, func(n int) bool { return stray[n] }); at >= 0 {
			return f.traits[found[at]].reason
		}
		return ""
	})
}

// dropWhere removes, in place, the words for which there is a reason to.
func (s *source) dropWhere(words []string, counts []float64, reasonFor func(word string) string) ([]string, []float64) {
	kept := 0
	for i, word := range words {
		if reason := reasonFor(word); reason != "" {
			s.drop(reason, word)
			continue
		}
		words[kept] = word
		if counts != nil {
			counts[kept] = counts[i]
		}
		kept++
	}
	if counts != nil {
		counts = counts[:kept]
	}
	return words[:kept], counts
}
