package wugsmith

import (
	"context"

	"github.com/wugsmith/wugsmith/internal/edit"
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

	all, matchers := make([]Matches, len(words)), make([]matcher, len(words))
	taken := map[string]bool{}
	for i, source := range sources {
		taken[source.Text] = true
		matchers[i] = matcher{
			base: base, source: source, letters: encoded[i], opts: &opts, seed: opts.Seed + uint64(i)<<32,
			patience: min(max(2_000_000/len(words), 3000), 200_000), // a long list cannot wait as long for each word
		}
	}
	m.inParallel(ctx, len(words), func(i int) { matchers[i].find(ctx, n, taken) })
	for i := range all {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		all[i] = matchers[i].choose(ctx, n, taken)
	}
	list := m.real.indexOf(m.real.sets[0])
	m.inParallel(ctx, len(words), func(i int) {
		for j := range all[i].Matches {
			match := &all[i].Matches[j]
			match.Distance = edit.Distance(m.compact(match.Text), m.compact(all[i].Source.Text))
			match.N, match.OLD20 = list.Neighbourhood(m.compact(match.Text))
		}
	})
	return all, ctx.Err()
}

const maxMatches = 10_000
