package wugsmith

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/wugsmith/wugsmith/internal/decode"
	"github.com/wugsmith/wugsmith/lm"
)

// A Neighbour is a real word that leaves the network in much the same state as another word.
type Neighbour struct {
	Word
	Similarity float64 // the cosine between the two states: 1 is the same direction
}

// Near returns the n words of the model's list whose final state is closest to a word's, closest first.
// It leaves out the word itself and offensive ones.
func (m *Model) Near(ctx context.Context, word string, n int) ([]Neighbour, error) {
	if err := m.needWords(); err != nil {
		return nil, err
	}
	network, ok := m.core.(lm.Embedder)
	if !ok {
		return nil, badRequest("near compares the states of one LSTM, and this model is none; try like")
	}
	n, err := count(n)
	if err != nil {
		return nil, err
	}
	word = m.normalize(word)
	tokens, err := m.encodeGiven(word)
	if err != nil {
		return nil, badRequest("%q: %v", word, err)
	}
	var target []float32
	err = decode.Trace(ctx, network, 1, [][]lm.Token{tokens}, func(at decode.Prefix, edge *lm.Edge) {
		if len(at.Ends) > 0 {
			target = network.Embed(edge.To)
		}
	})
	if err != nil {
		return nil, err
	}

	listed := m.encodeAll(slices.Values(m.words))
	neighbours := make([]Neighbour, len(listed))
	err = decode.Trace(ctx, network, m.threads, listed, func(at decode.Prefix, edge *lm.Edge) {
		for _, i := range at.Ends {
			score := at.Score - float64(edge.LogProbs[lm.Boundary])
			neighbours[i] = Neighbour{Word{m.spell(listed[i]), score, true}, cosine(target, network.Embed(edge.To))}
		}
	})
	if err != nil {
		return nil, err
	}
	neighbours = slices.DeleteFunc(neighbours, func(other Neighbour) bool {
		return other.Text == word || m.blocklist().Blocks(other.Text)
	})
	slices.SortStableFunc(neighbours, func(a, b Neighbour) int { return cmp.Compare(b.Similarity, a.Similarity) })
	return neighbours[:min(n, len(neighbours))], nil
}

func cosine(a, b []float32) float64 {
	var ab, aa, bb float32
	for i, x := range a {
		ab, aa, bb = ab+x*b[i], aa+x*x, bb+b[i]*b[i]
	}
	if ab == 0 {
		return 0
	}
	return float64(ab) / math.Sqrt(float64(aa)*float64(bb))
}
