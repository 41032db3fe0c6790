package wugsmith

import (
	"context"
	"math"
	"slices"
	"sort"

	"github.com/wugsmith/wugsmith/internal/decode"
	"github.com/wugsmith/wugsmith/lm"
)

// percentile is the share, out of 100, of real words of a length that are less plausible than a score.
func (m *Model) percentile(length int, score float64) float64 {
	scores := m.realScores(length)
	better := sort.SearchFloat64s(scores, score)
	return 100 * float64(len(scores)-better) / float64(max(1, len(scores)))
}

// scoreAt returns a score beyond which every word of a length falls below a percentile, which must be positive.
func (m *Model) scoreAt(length int, percentile float64) float64 {
	scores := m.realScores(length)
	if len(scores) == 0 {
		return math.Inf(1)
	}
	return scores[min(len(scores)-1, int(float64(len(scores))*(1-percentile/100)))]
}

// realScores returns the sorted scores of a length's yardstick.
func (m *Model) realScores(length int) []float64 {
	return m.habits.scores[length].get(func() []float64 {
		words := m.yardstick(length)
		scores, _ := decode.Scores(context.Background(), m.core, m.threads, words) // fails only when cancelled
		return scaledTo(length, words, scores)
	})
}

// scoresWithYardsticks scores words, and on the same walk the yardsticks that their percentiles still need.
// Those share most of their prefixes with a long list, and so cost little.
func (m *Model) scoresWithYardsticks(ctx context.Context, words [][]lm.Token) ([]float64, error) {
	var yardsticks [len(m.habits.scores)][][]lm.Token // by length
	for _, word := range words {
		if length := len(word); length > 0 && yardsticks[length] == nil && !m.habits.scores[length].done.Load() {
			yardsticks[length] = m.yardstick(length)
		}
	}
	all := slices.Concat(words, slices.Concat(yardsticks[:]...))
	scores, err := decode.Scores(ctx, m.core, m.threads, all)
	if err != nil {
		return nil, err
	}
	rest := scores[len(words):]
	for length, yardstick := range yardsticks {
		if yardstick != nil {
			m.habits.scores[length].get(func() []float64 { return scaledTo(length, yardstick, rest) })
			rest = rest[len(yardstick):]
		}
	}
	return scores[:len(words)], nil
}

// yardstick returns a sample of the real words of one length. Where those are few, the nearest lengths help out.
func (m *Model) yardstick(length int) [][]lm.Token {
	const fewest = 25
	all := m.typical()
	from := func(length int) int { return sort.Search(len(all), func(i int) bool { return len(all[i]) >= length }) }
	var alike [][]lm.Token
	for gap := 0; len(alike) < min(fewest, len(all)); gap++ {
		alike = all[from(length-gap):from(length+gap+1)]
	}
	// A network's cost grows as the square of its state, so a very wide one makes do with a smaller sample.
	size := max(1, m.core.StateSize())
	return slices.Collect(some(alike, min(max((1<<30)/size/size, 150), 1000)))
}

// scaledTo returns, sorted, what the words would score at one length and their own score per letter.
func scaledTo(length int, words [][]lm.Token, scores []float64) []float64 {
	scaled := make([]float64, len(words))
	for i, word := range words {
		scaled[i] = scores[i] * (float64(length+1) / float64(len(word)+1))
	}
	slices.Sort(scaled)
	return scaled
}
