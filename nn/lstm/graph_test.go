package lstm

import (
	"context"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/wugsmith/wugsmith/internal/decode"
	"github.com/wugsmith/wugsmith/internal/kernel"
	"github.com/wugsmith/wugsmith/internal/parallel"
	"github.com/wugsmith/wugsmith/lm"
)

var (
	oddShape  = Shape{Letters: 7, Embedding: 5, Width: 19, Layers: 3}
	wideShape = Shape{Letters: 70, Embedding: 33, Width: 256, Layers: 2}
	roomy     = Limits{Rows: 60, Streams: 1, Window: 100}
)

// The words share prefixes, and one is the start of another.
func someWords() []lm.Word {
	return []lm.Word{
		{Tokens: []lm.Token{1, 2, 3, 4, 5, 6, 1}, Weight: 1}, {Tokens: []lm.Token{1, 2}, Weight: 2},
		{Tokens: []lm.Token{6}, Weight: 1}, {Tokens: []lm.Token{1, 2, 5}, Weight: 0.5}, {Tokens: []lm.Token{3, 3, 1}, Weight: 1},
	}
}

func treeOf(words ...lm.Word) *lm.Tree {
	var tree lm.Tree
	tree.SetWords(words)
	return &tree
}

// someWeights are larger than a new network's, so that every path matters to the loss.
func someWeights(shape Shape) lm.Tensors {
	tensors := shape.Random(rand.New(rand.NewPCG(1, 2)))
	for name, t := range tensors {
		for i := range t.Floats {
			if name != embeddingWeight {
				t.Floats[i] *= 3
			}
		}
	}
	return tensors
}

func loaded(t *testing.T, shape Shape, tensors lm.Tensors) *Model {
	letters := []string{""}
	for len(letters) < shape.Letters {
		letters = append(letters, fmt.Sprint(len(letters)))
	}
	alphabet, _ := lm.NewAlphabet(letters)
	model, err := Load(alphabet, tensors)
	if err != nil {
		t.Fatal(err)
	}
	return model
}

func allRegularisers(t *testing.T, shape Shape) Regularisers {
	shape.Width = 8
	return Regularisers{Hidden: 0.2, Recurrent: 0.3, Teacher: loaded(t, shape, someWeights(shape)), Taught: 0.4}
}

// eachTier gives a test the relative error to expect.
func eachTier(t *testing.T, test func(t *testing.T, tolerance float64)) {
	for _, tier := range kernel.Tiers() {
		t.Run(tier, func(t *testing.T) {
			useTier(t, tier)
			if tier == "avx512bf16" {
				test(t, 2e-2)
			} else {
				test(t, 1e-4)
			}
		})
	}
}

func useTier(t *testing.T, tier string) {
	was := kernel.Tier()
	t.Cleanup(func() { _ = kernel.Use(was) })
	if err := kernel.Use(tier); err != nil {
		t.Fatal(err)
	}
}

func newTestGraph(t testing.TB, tensors lm.Tensors, limits Limits, rates Regularisers, threads int) *Graph {
	team := parallel.NewTeam(threads)
	t.Cleanup(team.Close)
	g, err := NewGraph(tensors, limits, rates, team)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// A result holds the gradient of each tensor, and the loss.
type result map[string][]float64

func (r result) add(other result) {
	for name, values := range other {
		if r[name] == nil {
			r[name] = make([]float64, len(values))
		}
		for i, x := range values {
			r[name][i] += x
		}
	}
}

func float64s(x []float32) []float64 {
	out := make([]float64, len(x))
	for i := range x {
		out[i] = float64(x[i])
	}
	return out
}

func run(t *testing.T, g *Graph, tree *lm.Tree) result {
	t.Helper()
	loss, err := g.Run(tree, 42)
	if err != nil {
		t.Fatal(err)
	}
	r := result{"loss": {loss}}
	for _, node := range g.Weights() {
		gradient, err := node.Grad()
		if err != nil {
			t.Fatal(err)
		}
		r[node.Name()] = float64s(gradient.Data().([]float32))
	}
	return r
}

func compare(t *testing.T, got, want result, tolerance float64) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("got %d tensors, want %d", len(got), len(want))
	}
	for name := range want {
		var miss, size float64
		for i, w := range want[name] {
			miss, size = miss+(got[name][i]-w)*(got[name][i]-w), size+w*w
		}
		if !(math.Sqrt(miss/size) <= tolerance) {
			t.Errorf("%s is off by %.2g of its size", name, math.Sqrt(miss/size))
		}
	}
}

func TestGradientsMatchFiniteDifferences(t *testing.T) {
	useTier(t, slices.DeleteFunc(kernel.Tiers(), func(tier string) bool { return tier == "avx512bf16" })[0])
	for _, shape := range []Shape{oddShape, wideShape} {
		tensors, tree := someWeights(shape), treeOf(someWords()...)
		g := newTestGraph(t, tensors, roomy, allRegularisers(t, shape), 2)
		gradients := run(t, g, tree)
		rng := rand.New(rand.NewPCG(3, 4))
		for _, name := range slices.Sorted(maps.Keys(tensors)) {
			// Move along a random direction that leans uphill, so that the slope stands clear of float32's noise.
			w, gradient := tensors[name].Floats, gradients[name]
			direction, original := make([]float64, len(w)), slices.Clone(w)
			var want float64
			for i := range w {
				direction[i] = math.Copysign(1, gradient[i]) + rng.NormFloat64()
				want += direction[i] * gradient[i]
			}
			step := min(0.02/want, 0.01)
			lossAt := func(distance float64) float64 {
				for i := range w {
					w[i] = original[i] + float32(distance*direction[i])
				}
				return run(t, g, tree)["loss"][0]
			}
			got := (lossAt(step) - lossAt(-step)) / (2 * step)
			copy(w, original)
			if !(math.Abs(got-want) < 5e-3*want) {
				t.Errorf("width %d, %s: the slope is %v, and the gradient says %v", shape.Width, name, got, want)
			}
		}
	}
}

func TestGradientsMatchStockOps(t *testing.T) {
	long := someWords()[:1] // seven letters, against a window of three
	for name, c := range map[string]struct {
		shape  Shape
		words  []lm.Word
		window int
	}{
		"odd":              {oddShape, someWords(), 100},
		"wide":             {wideShape, someWords()[1:4], 100},
		"longer than seq":  {oddShape, long, 3},
		"a single letter":  {Shape{Letters: 7, Embedding: 2, Width: 2, Layers: 1}, someWords()[2:3], 100},
		"a cut in a batch": {Shape{Letters: 7, Embedding: 16, Width: 100, Layers: 1}, someWords(), 2},
	} {
		t.Run(name, func(t *testing.T) {
			tensors, want := someWeights(c.shape), result{}
			for _, word := range c.words {
				want.add(stockResult(t, c.shape, tensors, word, c.window))
			}
			eachTier(t, func(t *testing.T, tolerance float64) {
				g := newTestGraph(t, tensors, Limits{Rows: 60, Streams: 1, Window: c.window}, Regularisers{}, 2)
				compare(t, run(t, g, treeOf(c.words...)), want, tolerance)
			})
		})
	}
}

func TestTreeMatchesWordsRunApart(t *testing.T) {
	eachTier(t, func(t *testing.T, tolerance float64) {
		g := newTestGraph(t, someWeights(oddShape), roomy, Regularisers{Recurrent: 0.3}, 2)
		apart := result{}
		for _, word := range someWords() {
			apart.add(run(t, g, treeOf(word)))
		}
		compare(t, run(t, g, treeOf(someWords()...)), apart, tolerance)
	})
}

func TestResultsDoNotDependOnThreads(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(16))
	for _, shape := range []Shape{oddShape, wideShape} {
		with := func(threads int) result {
			return run(t, newTestGraph(t, someWeights(shape), roomy, allRegularisers(t, shape), threads), treeOf(someWords()...))
		}
		for _, threads := range []int{2, 3, 16} {
			compare(t, with(threads), with(1), 0)
		}
	}
}

func TestCarriedWindowsMatchOneLongWindow(t *testing.T) {
	eachTier(t, func(t *testing.T, tolerance float64) {
		streams := [][]lm.Token{{0, 1, 2, 3, 4, 5, 6}, {0, 6, 6, 2, 1, 1, 3}}
		g := newTestGraph(t, someWeights(oddShape), Limits{Rows: 12, Streams: 2, Window: 3}, Regularisers{}, 2)
		var tree lm.Tree
		split := result{}
		for from := 0; from < 6; from += 3 {
			tree.SetStreams([][]lm.Token{streams[0][from : from+4], streams[1][from : from+4]}, from > 0)
			split.add(run(t, g, &tree))
		}
		tree.SetStreams(streams, false)
		compare(t, split, run(t, g, &tree), tolerance)
	})
}

func TestModelScoresAsTheGraphDoes(t *testing.T) {
	eachTier(t, func(t *testing.T, _ float64) {
		for _, shape := range []Shape{oddShape, wideShape, {Letters: 7, Embedding: 1, Width: 1, Layers: 1}} {
			tensors := someWeights(shape)
			model := loaded(t, shape, tensors)
			var words [][]lm.Token
			for _, word := range someWords() {
				words = append(words, word.Tokens)
			}
			scores, _ := decode.Scores(context.Background(), model, 2, words)
			g := newTestGraph(t, tensors, roomy, Regularisers{}, 1)
			for i, word := range words {
				compare(t, result{"loss": scores[i : i+1]}, result{"loss": run(t, g, treeOf(lm.Word{Tokens: word, Weight: 1}))["loss"]}, 1e-6)
			}
		}
	})
}

func TestBrokenTensorsAreRefused(t *testing.T) {
	for name, spoil := range map[string]func(lm.Tensors){
		"missing":   func(ts lm.Tensors) { delete(ts, "lstm.bias_hh_l1") },
		"no output": func(ts lm.Tensors) { delete(ts, outputWeight) },
		"swapped":   func(ts lm.Tensors) { ts["lstm.weight_ih_l0"] = ts["lstm.weight_ih_l1"] },
		"NaN":       func(ts lm.Tensors) { ts[outputBias].Floats[2] = float32(math.NaN()) },
	} {
		tensors := someWeights(oddShape)
		spoil(tensors)
		if _, err := ShapeOf(tensors); err == nil {
			t.Errorf("%s: accepted", name)
		}
	}
}

func TestANetworkLearnsNothingFromItself(t *testing.T) {
	tensors, tree := someWeights(oddShape), treeOf(someWords()...)
	alone := run(t, newTestGraph(t, tensors, roomy, Regularisers{}, 1), tree)
	g := newTestGraph(t, tensors, roomy, Regularisers{Teacher: loaded(t, oddShape, tensors), Taught: 0.5}, 1)
	twice := run(t, g, tree)
	twice.add(run(t, g, tree))
	twice["loss"][0] = g.DataLoss()
	compare(t, twice, alone, 1e-2)
}
