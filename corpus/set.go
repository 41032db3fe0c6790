package corpus

import (
	"hash/maphash"
	"math/bits"
	"slices"
	"sync"

	"github.com/wugsmith/wugsmith/data"
	"github.com/wugsmith/wugsmith/data/wordgraph"
)

// A Set holds normalised words in order. It is safe for many goroutines, and a nil Set is empty.
type Set struct {
	has func(word string) bool
	len func() int
	at  func(i int) string
}

// Has reports whether the set holds a word, which must be normalised.
func (s *Set) Has(word string) bool { return s != nil && s.has(word) }

// Len counts the words.
func (s *Set) Len() int {
	if s == nil {
		return 0
	}
	return s.len()
}

// At returns word i, in byte order.
func (s *Set) At(i int) string { return s.at(i) }

// NewSet returns the set of words, which must be normalised. When they are sorted and distinct it keeps the slice,
// which must then not change.
func NewSet(words []string) *Set {
	for i := 1; i < len(words); i++ {
		if words[i-1] >= words[i] {
			words = slices.Clone(words)
			slices.Sort(words)
			words = slices.Compact(words)
			break
		}
	}
	index := sync.OnceValue(func() *wordIndex { return indexOf(words) })
	return &Set{
		has: func(word string) bool { return *index().slot(word) != 0 },
		len: func() int { return len(words) },
		at:  func(i int) string { return words[i] },
	}
}

// Dictionary returns the embedded English dictionary: names, inflections and rare words in every national spelling.
// It costs nothing to open. The first call of Len or At spells the words out, which Has never needs.
func Dictionary() *Set { return dictionary() }

var dictionary = sync.OnceValue(func() *Set {
	graph := wordgraph.Graph(data.Dictionary)
	spelled := sync.OnceValues(func() (string, []uint32) {
		var text []byte
		starts := []uint32{0}
		for word := range graph.All() {
			text = append(text, word...)
			starts = append(starts, uint32(len(text)))
		}
		return string(text), starts
	})
	return &Set{
		has: graph.Has,
		len: func() int { _, starts := spelled(); return len(starts) - 1 },
		at:  func(i int) string { text, starts := spelled(); return text[starts[i]:starts[i+1]] },
	}
})

// A wordIndex is a hash table of places in a slice of words. It takes a quarter of the memory of a map.
type wordIndex struct {
	words []string
	slots []uint32 // a word's place plus one, or 0; a power of two long and at most half full
	seed  maphash.Seed
}

func indexOf(words []string) *wordIndex {
	x := &wordIndex{words: words, slots: make([]uint32, 2<<bits.Len(uint(len(words)))), seed: maphash.MakeSeed()}
	for i, word := range words {
		*x.slot(word) = uint32(i + 1)
	}
	return x
}

// slot finds the word's slot, or the empty one where it would go.
func (x *wordIndex) slot(word string) *uint32 {
	for h := maphash.String(x.seed, word); ; h++ {
		if slot := &x.slots[h&uint64(len(x.slots)-1)]; *slot == 0 || x.words[*slot-1] == word {
			return slot
		}
	}
}
