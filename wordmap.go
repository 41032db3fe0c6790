package wugsmith

import (
	"context"
	"math"

	"github.com/wugsmith/wugsmith/internal/decode"
	"github.com/wugsmith/wugsmith/internal/tsne"
	"github.com/wugsmith/wugsmith/lm"
)

// MaxMapWords is the most words on a map.
const MaxMapWords = 100_000

// A WordMap sets words side by side that leave the network in a like state. Only nearness has a meaning on it.
type WordMap struct {
	Places   []Place
	Clusters []Cluster // the most telling first
}

// A Place is a word on a map.
type Place struct {
	Word
	X, Y    float64
	Cluster int // its index in Clusters, or -1
}

// Map lays out the words of a [Model.Survey] by t-SNE, on the cosines between their final states.
func (m *Model) Map(ctx context.Context, opts SampleOptions) (WordMap, error) {
	network, ok := m.core.(lm.Embedder)
	if !ok || m.IsText() {
		return WordMap{}, badRequest("a map shows the states of one LSTM that learned a word list, and this model is none; try plot pairs or plot scores")
	}
	if opts.N > MaxMapWords {
		return WordMap{}, badRequest("-n %d: a map holds at most %d words", opts.N, MaxMapWords)
	}
	words, err := m.Survey(ctx, opts)
	if err != nil {
		return WordMap{}, err
	}
	encoded := make([][]lm.Token, len(words))
	for i, word := range words {
		encoded[i], _ = m.encode(word.Text) // they came from the model
	}
	states := make([][]float32, len(words))
	err = decode.Trace(ctx, network, m.threads, encoded, func(at decode.Prefix, edge *lm.Edge) {
		for _, i := range at.Ends {
			states[i] = toUnitLength(network.Embed(edge.To))
		}
	})
	if err != nil {
		return WordMap{}, err
	}
	layout, err := tsne.Embed(ctx, states, m.threads)
	if err != nil {
		return WordMap{}, err
	}
	wordMap := WordMap{Places: make([]Place, len(words))}
	for i, p := range layout.Points {
		wordMap.Places[i] = Place{words[i], float64(p.X), float64(p.Y), -1}
	}
	wordMap.findClusters(m.endings(encoded), layout.Companions)
	return wordMap, nil
}

func toUnitLength(state []float32) []float32 {
	var squares float32
	for _, x := range state {
		squares += x * x
	}
	length := max(float32(math.Sqrt(float64(squares))), math.SmallestNonzeroFloat32)
	for i := range state {
		state[i] /= length
	}
	return state
}
