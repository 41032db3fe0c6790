package wordgraph

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestGraphHoldsExactlyItsWords(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	draw := func() (word string) {
		for range 1 + random.IntN(5) {
			word += []string{"a", "b", "é", "\x00"}[random.IntN(4)]
		}
		return word
	}
	for size := range 200 {
		var words, numbered []string
		for range size {
			words = append(words, draw())
		}
		slices.Sort(words)
		words = slices.Compact(words)
		graph, err := Build(words)
		if err != nil {
			t.Fatal(err)
		}
		listed, numbering := slices.Collect(graph.All()), graph.Number()
		for i := range numbering.Len() {
			numbered = append(numbered, numbering.At(i))
		}
		if !slices.Equal(listed, words) || !slices.Equal(numbered, words) || graph.Has("") {
			t.Fatalf("built from %q, lists %q and numbers %q", words, listed, numbered)
		}
		for range 100 {
			if word := draw(); graph.Has(word) != slices.Contains(words, word) {
				t.Fatalf("Has(%q) is wrong for %q", word, words)
			}
		}
	}
}

func TestWordsShareEndings(t *testing.T) {
	graph, _ := Build([]string{"talking", "walking"})
	if edges := len(graph) / edgeSize; edges != 1+2+len("alking") {
		t.Errorf("%d edges", edges)
	}
}
