package corpus

import (
	"slices"
	"strings"
	"testing"
)

func TestSet(t *testing.T) {
	words := append(invented(1000), invented(10)...)
	given := slices.Clone(words)
	set := NewSet(words)
	if set.Len() != 1000 || !slices.Equal(words, given) {
		t.Fatalf("got %d words, or changed the caller's", set.Len())
	}
	for i := range set.Len() {
		if word := set.At(i); !set.Has(word) || set.Has(word+"!") || i > 0 && set.At(i-1) >= word {
			t.Errorf("at %q", word)
		}
	}
	for _, empty := range []*Set{nil, NewSet(nil)} {
		if empty.Has("") || empty.Len() != 0 {
			t.Error("an empty set holds something")
		}
	}
}

func TestDictionary(t *testing.T) {
	dictionary := Dictionary()
	for word := range strings.FieldsSeq("a cats colour color london cat's café cafe zyzzyva") {
		if !dictionary.Has(word) {
			t.Errorf("%q is missing", word)
		}
	}
	for _, word := range []string{"", "blorfle", "zyzzyv", "London"} {
		if dictionary.Has(word) {
			t.Errorf("%q is in it", word)
		}
	}
	if dictionary.Len() < 600_000 {
		t.Errorf("only %d words", dictionary.Len())
	}
	i, previous := 0, ""
	for word := range dictionary.All() {
		if previous >= word || word != Normalize(word) || !dictionary.Has(word) || dictionary.At(i) != word {
			t.Fatalf("%q is out of order, not normalised or not found", word)
		}
		i, previous = i+1, word
	}
}

// nearWords are as hard to look up as invented words are: English up to their last letters, and in no order.
func nearWords() []string {
	english := English().Words
	words := make([]string, len(english))
	for i := range words {
		word, other := english[i*7919%len(english)], english[i]
		words[i] = word[:len(word)-1] + other[len(other)-2:]
	}
	return words
}

func BenchmarkLookup(b *testing.B) {
	words := nearWords()
	for name, lookup := range map[string]func(string) bool{
		"Dictionary": Dictionary().Has, "Set": NewSet(English().Words).Has, "Blocks": NewBlocklist(nil).Blocks,
	} {
		b.Run(name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				lookup(words[i%len(words)])
			}
		})
	}
}
