package decode

import (
	"context"
	"math"
	"slices"
	"sync/atomic"

	"github.com/wugsmith/wugsmith/internal/automaton"
	"github.com/wugsmith/wugsmith/lm"
)

// Best gives up after so many prefixes, and so many more for each word that was asked for.
const bestBudget, bestBudgetPerWord = 10_000_000, 200

// Best returns the n most probable words, best first. If it gives up, the words that it returns are still the best.
//
// A prefix never scores worse than a word that it begins, so a walk of the prefixes within a bound meets every
// word within it. Raising the bound and walking again, in place of a priority queue, keeps memory to the n words.
// A nat more makes the walk about e times larger at most, so the last walk outweighs all the earlier ones.
func (s *Search) Best(ctx context.Context, n int) (Result, error) {
	var budget atomic.Int64
	budget.Store(bestBudget + bestBudgetPerWord*int64(n))
	var result Result
	for bound := 0.0; len(result.Words) < n && !result.Exhausted; {
		var sweeps []*sweep
		err := walkWith(ctx, s.Model, s.Threads, stem{}, func() Visitor[stem] {
			w := &sweep{search: s, n: n, bound: bound, beyond: math.Inf(1), budget: &budget}
			sweeps = append(sweeps, w)
			return w.visit
		})
		if err != nil || budget.Load() < 0 {
			return result, err
		}
		var words []Word
		beyond := math.Inf(1)
		for _, w := range sweeps {
			words, beyond = append(words, w.words...), min(beyond, w.beyond)
		}
		result = Result{Words: top(words, n), Exhausted: math.IsInf(beyond, 1)}
		bound = beyond + 0.75
	}
	return result, nil
}

func top(words []Word, n int) []Word {
	slices.SortFunc(words, ByScore)
	return words[:min(n, len(words))]
}

// A sweep is one goroutine's part in a walk of all the prefixes within a bound.
type sweep struct {
	harvest
	search *Search
	n      int
	bound  float64
	beyond float64 // the best score that the bound shut out
	budget *atomic.Int64
}

func (w *sweep) visit(at stem, edge *lm.Edge, grow func(lm.Token, stem)) {
	if w.budget.Add(-1) < 0 {
		return
	}
	for i, logProb := range edge.LogProbs {
		t, score := lm.Token(i), at.score-float64(logProb)
		switch {
		case w.search.Within.Next(at.state, t) == automaton.Dead || w.search.shutsOut(score) || math.IsNaN(score):
		case score > w.bound:
			w.beyond = min(w.beyond, score)
		case t != lm.Boundary:
			grow(t, w.search.extend(at, edge, t))
		default:
			if word, ok := w.finish(w.search, at, edge); ok {
				w.words = append(w.words, word)
			}
		}
	}
	if len(w.words) > 2*w.n {
		w.words = top(w.words, w.n)
	}
}
