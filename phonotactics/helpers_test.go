package phonotactics

import (
	"context"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/wugsmith/wugsmith/internal/decode"
	"github.com/wugsmith/wugsmith/lm"
)

func open(t testing.TB, name, spelling string) *Model {
	t.Helper()
	m, err := Open(name, spelling)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func compile(t testing.TB, file string) *Model {
	t.Helper()
	m, err := Compile([]byte(file), "")
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func respell(t testing.TB, m *Model, word, spelling string) string {
	t.Helper()
	other, err := m.Respell(word, spelling)
	if err != nil {
		t.Fatalf("%s: %v", word, err)
	}
	return other
}

func probability(t testing.TB, m *Model, word string) float64 {
	t.Helper()
	tokens, err := m.Alphabet().Encode(word)
	if err != nil {
		return 0
	}
	scores, err := decode.Scores(context.Background(), m, 1, [][]lm.Token{tokens})
	if err != nil {
		t.Fatal(err)
	}
	return math.Exp(-scores[0])
}

// distribution returns every word of a small language, with its probability.
func distribution(t testing.TB, m *Model) map[string]float64 {
	t.Helper()
	type prefix struct {
		text string
		p    float64
	}
	words := map[string]float64{}
	err := decode.Walk(context.Background(), m, 1, prefix{p: 1}, func(at prefix, edge *lm.Edge, grow func(lm.Token, prefix)) {
		for token, letter := range m.Alphabet().Letters() {
			if p := at.p * math.Exp(float64(edge.LogProbs[token])); p > 0 && letter == "" {
				words[at.text] = p
			} else if p > 0 {
				grow(lm.Token(token), prefix{at.text + letter, p})
			}
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	return words
}

func draw(m *Model, random *rand.Rand) string {
	var word []lm.Token
	for edges := []lm.Edge{lm.Start(m)}; ; {
		m.Step(edges)
		edge, ticket := &edges[0], random.Float64()
		for token, logProb := range edge.LogProbs {
			if !math.IsInf(float64(logProb), -1) && ticket >= 0 {
				edge.Token, ticket = lm.Token(token), ticket-math.Exp(float64(logProb))
			}
		}
		if edge.Token == lm.Boundary {
			return m.Alphabet().Decode(word)
		}
		word, edge.From, edge.To = append(word, edge.Token), edge.To, edge.From
	}
}

func drawMany(m *Model, n int) (words []string) {
	random := rand.New(rand.NewPCG(1, 0))
	for range n {
		words = append(words, draw(m, random))
	}
	return words
}
