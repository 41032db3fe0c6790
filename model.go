package wugsmith

import (
	"cmp"
	"context"
	"iter"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/wugsmith/wugsmith/corpus"
	"github.com/wugsmith/wugsmith/internal/modelfile"
	"github.com/wugsmith/wugsmith/lm"
	"github.com/wugsmith/wugsmith/phonotactics"
)

// A Model invents and scores words. It never changes: the With methods return copies.
type Model struct {
	core    lm.Model            // of single words; where there is no such thing, the same as text
	text    lm.Model            // of running text; nil for a model of a list
	judges  []*Model            // each must find an invented word plausible
	words   []string            // the training list, sorted; a model may have none
	heldOut []string            // those of words that training never saw
	sounds  *phonotactics.Model // the core, if it is made of sound rules
	habits  *habits

	respelled []*phonotactics.Model // the sound rules in the core that are not in their default spelling

	real      *lexicon
	blocklist func() *corpus.Blocklist
	threads   int
}

// A Word is a word with its score: -ln p of its letters and its end, so that lower is more plausible.
type Word struct {
	Text  string
	Score float64
	Real  bool
}

// String returns the word's text.
func (w Word) String() string { return w.Text }

// newModel is cheap: whatever takes time is left until a call needs it.
func newModel(core lm.Model, f *modelfile.File) *Model {
	m := &Model{core: core, words: f.Words, heldOut: f.HeldOut, habits: &habits{}}
	if f.Text {
		m.text, m.core = core, lm.WordsOf(core)
	}
	m.real = newLexicon(m.compact, corpus.NewSet(f.Words))
	if len(f.Inherited) > 0 {
		m = m.WithKnown(corpus.NewSet(f.Inherited))
	}
	if f.English {
		m = m.WithKnown(corpus.Dictionary())
	}
	return m.WithBlocked(nil)
}

// UsesEnglishDictionary reports whether the embedded dictionary's words count as real.
func (m *Model) UsesEnglishDictionary() bool {
	return slices.Contains(m.real.sets, corpus.Dictionary())
}

// WithKnown returns the model with more words that count as real.
func (m Model) WithKnown(words *corpus.Set) *Model {
	m.real = newLexicon(m.real.compact, append(slices.Clip(m.real.sets), words)...)
	return &m
}

// WithBlocked returns the model with the caller's own stems, which no invented word may hold,
// beside the embedded blocklist and in place of any given before.
func (m Model) WithBlocked(stems *corpus.Set) *Model {
	m.blocklist = sync.OnceValue(func() *corpus.Blocklist { return corpus.NewBlocklist(stems) })
	return &m
}

// WithThreads returns the model with a limit on the goroutines of each call. 0, the default, means one a core.
func (m Model) WithThreads(threads int) *Model {
	m.threads = threads
	return &m
}

// inParallel calls do for 0 to n-1, until the context ends.
func (m *Model) inParallel(ctx context.Context, n int, do func(i int)) {
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(n, cmp.Or(max(m.threads, 0), runtime.GOMAXPROCS(0))) {
		workers.Go(func() {
			for i := int(next.Add(1)) - 1; i < n && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
				do(i)
			}
		})
	}
	workers.Wait()
}

// spread yields at most limit of n items, evenly spaced.
func spread[T any](n, limit int, at func(int) T) iter.Seq[T] {
	return func(yield func(T) bool) {
		taken := min(n, limit)
		for i := range taken {
			if !yield(at(int(int64(i) * int64(n) / int64(taken)))) {
				return
			}
		}
	}
}

// some yields at most limit of the items, evenly spaced.
func some[T any](items []T, limit int) iter.Seq[T] {
	return spread(len(items), limit, func(i int) T { return items[i] })
}
