package wugsmith

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/wugsmith/wugsmith/internal/automaton"
	"github.com/wugsmith/wugsmith/internal/decode"
	"github.com/wugsmith/wugsmith/internal/edit"
	"github.com/wugsmith/wugsmith/lm"
)

// DefaultOverlap keeps two letters in three.
const DefaultOverlap = 2.0 / 3

// LikeOptions say how to match words.
type LikeOptions struct {
	N    int // for each word; 0 means 10
	Seed uint64
	// Overlap is the share of places, from 0 to 1, in which a match has the word's own letter. See [DefaultOverlap].
	// It is rounded to whole letters, and one letter always differs.
	Overlap float64
	// Tolerance is the most that a match's score may differ from the word's. 0 takes the closest, however far.
	Tolerance float64

	Constraints
	Filter
}

// A Match is a pseudoword made for a source word.
type Match struct {
	Word
	ScoreDiff float64 // its score less the source's
	Distance  int     // edits from the source
	N         int     // Coltheart's N: the words of the model's list that differ from it in one place
	OLD20     float64 // the mean of the edits to the 20 nearest words of that list; NaN if there is no list
}

// Matches are the pseudowords for one source word, the closest in score first.
type Matches struct {
	Source  Word
	Matches []Match
	Err     error // why there are fewer than were asked for
}

// Like invents, for each word, others of the same length and a close score, as reading experiments need.
// No match is one of the given words, and none is handed out twice.
func (m *Model) Like(ctx context.Context, words []string, opts LikeOptions) ([]Matches, error) {
	n, err := count(opts.N)
	switch {
	case err != nil:
		return nil, err
	case !(opts.Overlap >= 0 && opts.Overlap <= 1):
		return nil, badRequest("--overlap %g: give a share from 0 to 1, such as 0.5", opts.Overlap)
	case !(opts.Tolerance >= 0):
		return nil, badRequest("--tolerance %g: give a difference in score, such as 1.5", opts.Tolerance)
	case n > maxMatches || n*len(words) > MaxWords:
		return nil, badRequest("ask for at most %d matches a word, and %d in all", maxMatches, MaxWords)
	}
	// The words are spread over the cores, so each search keeps to one.
	base, err := m.WithThreads(1).newSearch(opts.Constraints, opts.Filter)
	if err != nil {
		return nil, err
	}
	sources, encoded := m.readWords(words)
	if err := m.score(ctx, sources, encoded, ScoreOptions{}); err != nil {
		return nil, err
	}

	all, candidates := make([]Matches, len(words)), make([][]Word, len(words))
	taken := map[string]bool{}
	m.inParallel(ctx, len(words), func(i int) {
		if all[i].Source, all[i].Err = sources[i].Word, sources[i].Err; all[i].Err == nil {
			candidates[i], all[i].Err = base.candidates(ctx, encoded[i], sources[i].Score, n, opts, uint64(i))
		}
	})
	for _, source := range sources {
		taken[source.Text] = true
	}
	for i := range all {
		all[i].choose(candidates[i], taken, n, cmp.Or(opts.Tolerance, math.Inf(1)))
	}
	list := edit.NewIndex(slices.Values(m.words))
	m.inParallel(ctx, len(words), func(i int) {
		for j := range all[i].Matches {
			match := &all[i].Matches[j]
			match.Distance = edit.Distance(match.Text, all[i].Source.Text)
			match.N, match.OLD20 = list.Neighbourhood(match.Text)
		}
	})
	return all, ctx.Err()
}

const maxMatches = 10_000

// candidates draws a pool of words that overlap a source, and returns the closest in score first.
// If there are fewer than n, the error says why.
func (s *search) candidates(
	ctx context.Context, source []lm.Token, score float64, n int, opts LikeOptions, salt uint64,
) ([]Word, error) {
	if math.IsInf(score, 1) {
		return nil, errors.New("the model rules this word out, so no score is close to it")
	}
	places := min(int(math.Round(opts.Overlap*float64(len(source)))), len(source)-1)
	overlap, err := automaton.Overlap(s.Model.Alphabet(), source, places)
	if err == nil {
		s, err = s.narrow(overlap)
	}
	if err != nil {
		return nil, err
	}
	if s == nil {
		return nil, fmt.Errorf("no word of length %d with %d of its letters meets the constraints", len(source), places)
	}

	gap := func(word decode.Word) float64 { return math.Abs(word.Score - score) }
	draw := decode.DrawOptions{
		N: 8*n + 80, Seed: opts.Seed + salt<<32, Temperature: 1, Rough: true, KeepAwkward: true,
		Guide: s.model.sketch().Guide(s.Within),
	}
	var pool decode.Result
	// Draws favour plausible words. A source may be more plausible than most of them, or much less.
	const attempts, closeEnough = 3, 1.0
	for range attempts {
		result, err := s.Draw(ctx, draw)
		if err != nil {
			return nil, err
		}
		pool.Words, pool.Exhausted = append(pool.Words, result.Words...), result.Exhausted
		slices.SortFunc(pool.Words, func(a, b decode.Word) int {
			return cmp.Or(cmp.Compare(gap(a), gap(b)), cmp.Compare(a.Text, b.Text))
		})
		pool.Words = slices.CompactFunc(pool.Words, func(a, b decode.Word) bool { return a.Text == b.Text })
		if len(result.Words) < draw.N || gap(pool.Words[n-1]) <= min(closeEnough, cmp.Or(opts.Tolerance, closeEnough)) {
			break
		}
		if pool.Words[len(pool.Words)/2].Score < score {
			draw.Temperature *= 2
		} else {
			draw.Temperature *= 0.7
		}
		draw.Seed++
	}
	pool.Words = pool.Words[:min(len(pool.Words), 4*n+40)] // some spare, for those that other sources take
	words, err := s.deliver(pool, n)
	if short, ok := errors.AsType[*ShortError](err); ok {
		short.advice = "lower --overlap, or loosen the other options"
	}
	return words, err
}

// choose takes the first n candidates that are free and within the tolerance.
func (ms *Matches) choose(candidates []Word, taken map[string]bool, n int, tolerance float64) {
	why := "the others went to other words of the list; lower --overlap"
	for _, word := range candidates {
		diff := word.Score - ms.Source.Score
		if math.Abs(diff) > tolerance {
			why = fmt.Sprintf("the next differs in score by %.2f; raise --tolerance or change --overlap", diff)
			break
		}
		if !taken[word.Text] && len(ms.Matches) < n {
			taken[word.Text] = true
			ms.Matches = append(ms.Matches, Match{Word: word, ScoreDiff: diff})
		}
	}
	if short, ok := errors.AsType[*ShortError](ms.Err); ok {
		short.Found = len(ms.Matches)
	}
	if len(ms.Matches) < n && ms.Err == nil {
		ms.Err = fmt.Errorf("found %d of the %d words asked for, and %s", len(ms.Matches), n, why)
	}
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
