package wugsmith

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"golang.org/x/text/unicode/norm"

	"github.com/wugsmith/wugsmith/internal/modelfile"
	"github.com/wugsmith/wugsmith/lm"
)

const defaultSurvey = 5000

// Survey returns real and invented words to compare: up to half of N from the model's list, at random, and the rest
// as [Model.Sample] draws them. An N of 0 means 5,000. It settles for fewer words where no more can be found.
func (m *Model) Survey(ctx context.Context, opts SampleOptions) ([]Word, error) {
	opts.N, opts.AllowReal = cmp.Or(opts.N, defaultSurvey), false
	s, draw, err := m.prepare(opts)
	if err != nil {
		return nil, err
	}
	var listed []string
	for _, i := range rand.New(rand.NewPCG(opts.Seed, 0)).Perm(len(m.words)) {
		if len(listed) == draw.N/2 {
			break
		}
		if _, ok := s.fits(m.words[i]); ok {
			listed = append(listed, m.words[i])
		}
	}
	scored, err := m.Score(ctx, listed, ScoreOptions{})
	if err != nil {
		return nil, err
	}
	draw.N -= len(listed)
	result, err := s.Draw(ctx, draw)
	if err != nil {
		return nil, err
	}
	words, _ := s.deliver(result, draw.N) // too few will do
	for _, word := range scored {
		words = append(words, word.Word)
	}
	if len(words) == 0 {
		return nil, badRequest("no word, real or invented, meets these constraints; loosen them")
	}
	return words, nil
}

// HasList reports whether the model holds the words that it learned. One without measures words against its own.
func (m *Model) HasList() bool { return len(m.words) > 0 }

// LetterPairs count how often each letter follows each other one.
type LetterPairs struct {
	// Letters are in alphabetical order, after "", which is a word's start as a row and its end as a column.
	Letters []string
	Counts  [][]int // Counts[i][j] is how often Letters[j] follows Letters[i]
	Totals  []int   // how often anything follows Letters[i], the letters left out included
	Omitted int     // letters left out for being rare
	Sampled bool    // the model has no list, so the words are of its own making
}

// LetterPairs counts the pairs among the commonest letters, at most so many, in the words of the model's list
// or, if it has none, in words of its own making.
func (m *Model) LetterPairs(most int) (LetterPairs, error) {
	if err := m.needWords(); err != nil {
		return LetterPairs{}, err
	}
	words := m.encodeAll(slices.Values(m.words))
	if !m.HasList() {
		words = m.typical()
	}
	counts, totals := map[[2]lm.Token]int{}, make([]int, m.core.Alphabet().Len())
	for _, word := range words {
		before := lm.Boundary
		for _, t := range append(slices.Clip(word), lm.Boundary) {
			counts[[2]lm.Token{before, t}]++
			totals[before]++
			before = t
		}
	}
	var used []lm.Token
	all := 0
	for t, total := range totals[1:] {
		if total > 0 {
			used, all = append(used, lm.Token(t+1)), all+total
		}
	}
	slices.SortStableFunc(used, func(a, b lm.Token) int { return totals[b] - totals[a] })
	shown := append([]lm.Token{lm.Boundary}, used[:min(len(used), max(most, 0))]...)
	// The few pairs of a stray letter would look like firm rules.
	const strayBelowOneIn = 20_000
	shown = slices.DeleteFunc(shown, func(t lm.Token) bool { return t != lm.Boundary && totals[t] < all/strayBelowOneIn })
	letters := m.core.Alphabet().Letters()
	slices.SortFunc(shown, func(a, b lm.Token) int { // decomposed, é sorts beside e
		return cmp.Compare(norm.NFD.String(letters[a]), norm.NFD.String(letters[b]))
	})

	pairs := LetterPairs{Omitted: len(used) + 1 - len(shown), Sampled: !m.HasList()}
	for _, first := range shown {
		var row []int
		for _, second := range shown {
			row = append(row, counts[[2]lm.Token{first, second}])
		}
		pairs.Letters, pairs.Counts = append(pairs.Letters, letters[first]), append(pairs.Counts, row)
		pairs.Totals = append(pairs.Totals, totals[first])
	}
	return pairs, nil
}

// History holds the losses of each epoch of a training run, in nats a character, and says which epoch was kept.
type History = modelfile.History

// ReadHistory returns the training history in a model's file. It takes the same names as [Open].
func ReadHistory(pathOrName string) (History, error) {
	f, err := readModel(pathOrName)
	if err != nil {
		return History{}, err
	}
	if len(f.History.Epochs) == 0 {
		return History{}, badRequest("this model has no loss by epoch, as only an LSTM is trained in epochs; try eval")
	}
	return f.History, nil
}
