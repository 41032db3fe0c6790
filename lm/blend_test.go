package lm_test

import (
	"math"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/wugsmith/wugsmith/lm"
)

// A counting model favours one token, chosen by the number and the sum of the tokens that it was fed.
type counting struct {
	alphabet *lm.Alphabet
	onStep   func([]lm.Edge)
}

func newCounting(letters string) *counting {
	return &counting{must(lm.NewAlphabet(append([]string{""}, strings.Split(letters, "")...))), func([]lm.Edge) {}}
}

func (c *counting) Alphabet() *lm.Alphabet { return c.alphabet }
func (c *counting) StateSize() int         { return 2 }

func (c *counting) Step(edges []lm.Edge) {
	c.onStep(edges)
	for _, edge := range edges {
		edge.To[0], edge.To[1] = edge.From[0]+1, edge.From[1]+uint32(edge.Token)
		n := len(edge.LogProbs)
		for token := range n {
			p := 0.5 / float64(n)
			if token == int(edge.To[0]+edge.To[1])%n {
				p += 0.5
			}
			edge.LogProbs[token] = float32(math.Log(p))
		}
	}
}

// next extends a finished edge by a letter, with rubbish in the memory that the model must overwrite.
func next(m lm.Model, from lm.Edge, letter string) lm.Edge {
	token, _ := m.Alphabet().Token(letter)
	return lm.Edge{
		From: from.To, Token: token,
		To:       slices.Repeat(lm.State{7}, m.StateSize()),
		LogProbs: slices.Repeat([]float32{7}, m.Alphabet().Len()),
	}
}

func feed(m lm.Model, letters ...string) lm.Edge {
	edges := []lm.Edge{lm.Start(m)}
	m.Step(edges)
	for _, letter := range letters {
		edges[0] = next(m, edges[0], letter)
		m.Step(edges)
	}
	return edges[0]
}

func probability(m lm.Model, prefix, letter string) float64 {
	token, ok := m.Alphabet().Token(letter)
	if !ok {
		return 0
	}
	return math.Exp(float64(feed(m, strings.Split(prefix, "")...).LogProbs[token]))
}

func TestBlendMixesTheMembersThatKnowThePrefix(t *testing.T) {
	first, second := newCounting("cab"), newCounting("bcdé")
	blend := must(lm.Blend([]lm.Model{first, second}, []float64{3, 1}))
	if got, want := blend.Alphabet().Letters(), []string{"", "a", "b", "c", "d", "é"}; !slices.Equal(got, want) {
		t.Fatalf("the alphabet is %q", got)
	}
	var wg sync.WaitGroup
	for prefix, weights := range map[string][2]float64{
		"": {0.75, 0.25}, "b": {0.75, 0.25}, "bcc": {0.75, 0.25}, "a": {1, 0}, "abc": {1, 0}, "béb": {0, 1}, "adb": {0, 0},
	} {
		wg.Go(func() {
			for _, letter := range blend.Alphabet().Letters() {
				want := weights[0]*probability(first, prefix, letter) + weights[1]*probability(second, prefix, letter)
				if got := probability(blend, prefix, letter); !(math.Abs(got-want) < 1e-6) {
					t.Errorf("%q after %q has %g, want %g", letter, prefix, got, want)
				}
			}
		})
	}
	wg.Wait()
	if state := feed(blend, "a", "d", "").To; !slices.Equal(state, feed(blend).To) {
		t.Errorf("members that sat out start the next word from %v", state)
	}
}

func TestBlendPassesOnBatchesAndSharedParents(t *testing.T) {
	first := newCounting("abc")
	blend := must(lm.Blend([]lm.Model{first, newCounting("cd")}, nil))
	parent, letters := feed(blend, "c"), []string{"a", "d", "c"}
	var edges, passed []lm.Edge
	for _, letter := range letters {
		edges = append(edges, next(blend, parent, letter))
	}
	first.onStep = func(batch []lm.Edge) { passed = slices.Clone(batch) }
	blend.Step(edges)
	if len(passed) != 2 || &passed[0].From[0] != &passed[1].From[0] {
		t.Errorf("the member got %v, want two edges with one From", passed)
	}
	for i, letter := range letters {
		if alone := feed(blend, "c", letter); !slices.Equal(edges[i].LogProbs, alone.LogProbs) || !slices.Equal(edges[i].To, alone.To) {
			t.Errorf("%q gives %v in a batch and %v alone", letter, edges[i], alone)
		}
	}
}

func TestBlendWeights(t *testing.T) {
	models := []lm.Model{newCounting("a"), newCounting("b")}
	if got := must(lm.Blend(models, []float64{0, 2})); got != models[1] {
		t.Error("a model of weight 0 is not left out")
	}
	huge := must(lm.Blend(models, []float64{math.MaxFloat64, math.MaxFloat64}))
	if got, want := feed(huge).LogProbs, feed(must(lm.Blend(models, nil))).LogProbs; !slices.Equal(got, want) {
		t.Errorf("huge equal weights give %v, want %v", got, want)
	}
	for _, bad := range [][]float64{{}, {1}, {1, 1, 1}, {0, 0}, {1, -1}, {1, math.NaN()}, {1, math.Inf(1)}} {
		if _, err := lm.Blend(models, bad); err == nil {
			t.Errorf("blended with the weights %v", bad)
		}
	}
	if _, err := lm.Blend(nil, nil); err == nil {
		t.Error("blended no models")
	}
}

func BenchmarkBlend(b *testing.B) {
	const letters = "abcdefghijklmnopqrstuvwxyz"
	blend := must(lm.Blend([]lm.Model{newCounting(letters), newCounting(letters)}, nil))
	var edges []lm.Edge
	for letter := range strings.SplitSeq(letters, "") {
		edges = append(edges, next(blend, feed(blend), letter))
	}
	for b.Loop() {
		blend.Step(edges)
	}
}

func TestAMemberComesBackAfterTheWord(t *testing.T) {
	wide, narrow := newCounting(" ab"), newCounting(" a")
	blend := must(lm.Blend([]lm.Model{wide, narrow}, nil))
	if got, want := probability(blend, "ba", "b"), probability(wide, "ba", "b"); math.Abs(got-want) > 1e-6 {
		t.Errorf("within the word: %v, want %v", got, want)
	}
	if got, want := probability(blend, "b ", "b"), probability(wide, "b ", "b")/2; math.Abs(got-want) > 1e-6 {
		t.Errorf("after it: %v, want %v", got, want)
	}
}

func TestGeometricBlends(t *testing.T) {
	models, weights := []lm.Model{newCounting("abc"), newCounting("bcdef")}, []float64{3, 1}
	perplexity := func(m lm.Model) float64 {
		entropy := 0.0
		for _, letter := range m.Alphabet().Letters() {
			p := probability(m, "b", letter)
			entropy -= p * math.Log(p)
		}
		return math.Exp(entropy)
	}
	for name, c := range map[string]struct {
		blend         lm.Model
		first, second float64
	}{
		"Product": {must(lm.Product(models, weights)), 3, 1},
		"Pool":    {must(lm.Pool(models, weights)), 3 / perplexity(models[0]), 1 / perplexity(models[1])},
	} {
		if got := c.blend.Alphabet().Letters(); !slices.Equal(got, []string{"", "b", "c"}) {
			t.Fatalf("%s has the letters %q", name, got)
		}
		share := c.first / (c.first + c.second)
		mean := func(letter string) float64 {
			return math.Pow(probability(models[0], "b", letter), share) * math.Pow(probability(models[1], "b", letter), 1-share)
		}
		if got, want := probability(c.blend, "b", "c"), mean("c")/(mean("")+mean("b")+mean("c")); math.Abs(got-want) > 1e-6 {
			t.Errorf("%s gives %v, want %v", name, got, want)
		}
	}
	if _, err := lm.Product([]lm.Model{models[0], newCounting("xy")}, nil); err == nil {
		t.Error("models with no letter in common were joined")
	}
}
