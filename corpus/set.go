package corpus

import (
	"context"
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
	index := sync.OnceValue(func() *wordIndex { return newWordIndex(words) })
	return &Set{
		has: func(word string) bool { return *index().slot(word) != 0 },
		len: func() int { return len(words) },
		at:  func(i int) string { return words[i] },
	}
}

// LoadSet reads files as one set. Unlike [Load], it drops no entry as stray.
func LoadSet(ctx context.Context, paths []string, opts Options) (*Set, error) {
	var all tally
	for _, path := range paths {
		if _, err := all.addFile(ctx, path, opts); err != nil {
			return nil, err
		}
	}
	words, _ := all.sorted()
	return NewSet(words), nil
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
