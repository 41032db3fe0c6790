package decode

import (
	"context"
	"slices"

	"github.com/wugsmith/wugsmith/lm"
)

// A Prefix is one node on the way through a list of words.
type Prefix struct {
	Len   int     // its letters
	Score float64 // -ln p of those letters
	Ends  []int32 // the words that end here, by their place in the list
	Words []int32 // all the words that start with it
}

// Trace walks the prefix tree of the words, which may repeat and come in any order.
// It calls see once for each prefix, concurrently, as [Walk] does.
func Trace(ctx context.Context, model lm.Model, threads int, words [][]lm.Token, see func(Prefix, *lm.Edge)) error {
	if len(words) == 0 {
		return ctx.Err()
	}
	all := make([]int32, len(words))
	for i := range all {
		all[i] = int32(i)
	}
	return Walk(ctx, model, threads, Prefix{Words: all}, func(at Prefix, edge *lm.Edge, grow func(lm.Token, Prefix)) {
		next := func(word int32) lm.Token { return tokenAt(words[word], at.Len) }
		// Sorting one letter at a time spreads the sort over the walk's goroutines.
		slices.SortFunc(at.Words, func(a, b int32) int { return int(next(a) - next(b)) })
		for rest := at.Words; len(rest) > 0; {
			token, n := next(rest[0]), 1
			for n < len(rest) && next(rest[n]) == token {
				n++
			}
			if token == lm.Boundary {
				at.Ends = rest[:n]
			} else {
				grow(token, Prefix{Len: at.Len + 1, Score: at.Score - float64(edge.LogProbs[token]), Words: rest[:n]})
			}
			rest = rest[n:]
		}
		see(at, edge)
	})
}

// Scores returns -ln p of each word and its end.
func Scores(ctx context.Context, model lm.Model, threads int, words [][]lm.Token) ([]float64, error) {
	scores := make([]float64, len(words))
	err := Trace(ctx, model, threads, words, func(at Prefix, edge *lm.Edge) {
		for _, word := range at.Ends {
			scores[word] = at.Score - float64(edge.LogProbs[lm.Boundary])
		}
	})
	return scores, err
}

// Surprises returns, for each word, -ln p of each letter and then of its end.
func Surprises(ctx context.Context, model lm.Model, threads int, words [][]lm.Token) ([][]float64, error) {
	surprises := make([][]float64, len(words))
	for i, word := range words {
		surprises[i] = make([]float64, len(word)+1)
	}
	err := Trace(ctx, model, threads, words, func(at Prefix, edge *lm.Edge) {
		// The children have yet to run, so at.Words is still this node's to read.
		for _, word := range at.Words {
			surprises[word][at.Len] = -float64(edge.LogProbs[tokenAt(words[word], at.Len)])
		}
	})
	return surprises, err
}

func tokenAt(word []lm.Token, place int) lm.Token {
	if place == len(word) {
		return lm.Boundary
	}
	return word[place]
}
