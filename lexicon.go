package wugsmith

import (
	"slices"
	"sync"

	"github.com/wugsmith/wugsmith/corpus"
	"github.com/wugsmith/wugsmith/internal/affix"
	"github.com/wugsmith/wugsmith/internal/edit"
)

// A lexicon holds the words that count as real.
type lexicon struct {
	sets    []*corpus.Set // the model's own list comes first
	compact func(string) string
	index   func() *edit.Index // of the words made compact
	affixes func() *affix.Affixes
}

func newLexicon(compact func(string) string, sets ...*corpus.Set) *lexicon {
	l := &lexicon{sets: sets, compact: compact}
	l.index = sync.OnceValue(func() *edit.Index { return l.indexOf(sets...) })
	l.affixes = sync.OnceValue(func() *affix.Affixes {
		const examplesPerSet = 2000
		var examples []string
		for _, set := range sets {
			examples = slices.AppendSeq(examples, spread(set.Len(), examplesPerSet, set.At))
		}
		return affix.Learn(examples, l.has)
	})
	return l
}

func (l *lexicon) has(word string) bool {
	return slices.ContainsFunc(l.sets, func(set *corpus.Set) bool { return set.Has(word) })
}

func (l *lexicon) indexOf(sets ...*corpus.Set) *edit.Index {
	index := &edit.Index{}
	for _, set := range sets {
		for word := range set.All() {
			index.Add(l.compact(word))
		}
	}
	return index
}
