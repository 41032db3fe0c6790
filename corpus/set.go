package corpus

import (
	"context"
	"iter"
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
	all iter.Seq[string]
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

// All yields the words in order, faster than At does one by one.
func (s *Set) All() iter.Seq[string] {
	if s == nil {
		return slices.Values([]string(nil))
	}
	return s.all
}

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
		all: slices.Values(words),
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
// It is searched where it lies in the program, and so costs nothing to open.
func Dictionary() *Set { return dictionary }

var dictionary = func() *Set {
	graph := wordgraph.Graph(data.Dictionary)
	numbering := sync.OnceValue(graph.Number)
	return &Set{
		has: graph.Has,
		len: func() int { return numbering().Len() },
		at:  func(i int) string { return numbering().At(i) },
		all: graph.All(),
	}
}()
