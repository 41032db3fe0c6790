package wugsmith

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/wugsmith/wugsmith/corpus"
	"github.com/wugsmith/wugsmith/internal/modelfile"
	"github.com/wugsmith/wugsmith/lm"
)

// A Model invents and scores words. It never changes: the With methods return copies.
type Model struct {
	core    lm.Model
	words   []string // the training list, sorted; a model may have none
	heldOut []string // those of words that training never saw
	habits  *habits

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
	m.real = newLexicon(corpus.NewSet(f.Words))
	if f.English {
		m = m.WithKnown(corpus.Dictionary())
	}
	return m.WithBlocked(nil)
}

// WithKnown returns the model with more words that count as real.
func (m Model) WithKnown(words *corpus.Set) *Model {
	m.real = newLexicon(append(slices.Clip(m.real.sets), words)...)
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

// encode and spell are the only ways between a word's text and its tokens.
func (m *Model) encode(word string) ([]lm.Token, error) { return m.core.Alphabet().Encode(word) }
func (m *Model) spell(word []lm.Token) string           { return m.core.Alphabet().Decode(word) }

// encodeGiven encodes a word that a user gave.
func (m *Model) encodeGiven(word string) ([]lm.Token, error) {
	tokens, err := m.encode(word)
	if err == nil && (len(tokens) == 0 || len(tokens) > corpus.MaxWordLength) {
		return nil, fmt.Errorf("a word has 1 to %d letters", corpus.MaxWordLength)
	}
	return tokens, err
}

// encodeAll leaves out the words with a letter that the model lacks.
func (m *Model) encodeAll(words iter.Seq[string]) (encoded [][]lm.Token) {
	for word := range words {
		if tokens, err := m.encode(word); err == nil {
			encoded = append(encoded, tokens)
		}
	}
	return encoded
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
