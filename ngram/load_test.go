package ngram_test

import (
	"math"
	"slices"
	"testing"

	"github.com/wugsmith/wugsmith/lm"
	"github.com/wugsmith/wugsmith/ngram"
)

var smallList = []string{"abc", "cab", "bad", "a"}

func smallModel(t *testing.T, opts ngram.Options) *ngram.Model {
	return must(ngram.Train(t.Context(), alphabet, encode(smallList...), nil, opts))
}

func TestLoadGivesTheSameModel(t *testing.T) {
	for order := range 7 {
		for _, smoothing := range smoothings {
			trained := smallModel(t, ngram.Options{Order: order, Smoothing: smoothing})
			loaded := must(ngram.Load(alphabet, trained.Tensors()))
			for _, prefix := range []string{"", "ab", "cab", "ha"} {
				if got, want := after(t, loaded, prefix), after(t, trained, prefix); !slices.Equal(got, want) {
					t.Errorf("order %d after %q: got %v, want %v", order, prefix, got, want)
				}
			}
		}
	}
}

func TestLoadRefusesWrongShapes(t *testing.T) {
	m := smallModel(t, ngram.Options{Order: 3})
	for name, good := range m.Tensors() {
		n := good.Shape[0]
		for _, bad := range []lm.Tensor{
			{},
			{Shape: []int{n, 1}, Ints: good.Ints, Floats: good.Floats},
			{Shape: good.Shape, Ints: make([]int32, len(good.Floats)), Floats: make([]float32, len(good.Ints))},
			{Shape: []int{n - 1}, Ints: good.Ints[min(1, len(good.Ints)):], Floats: good.Floats[min(1, len(good.Floats)):]},
		} {
			tensors := m.Tensors()
			tensors[name] = bad
			if _, err := ngram.Load(alphabet, tensors); err == nil {
				t.Errorf("%s loaded as %+v", name, bad)
			}
		}
	}
	for _, other := range []string{"ab", letters + "z"} {
		if _, err := ngram.Load(must(lm.AlphabetOf([]string{other})), m.Tensors()); err == nil {
			t.Errorf("loaded with the alphabet %q", other)
		}
	}
}

// alter sets each number in turn to each value, calls check, and puts the number back.
func alter[T any](numbers, values []T, check func()) {
	for i, was := range numbers {
		for _, numbers[i] = range values {
			check()
		}
		numbers[i] = was
	}
}

func TestAlteredTensorsAreRefusedOrSound(t *testing.T) {
	tensors := smallModel(t, ngram.Options{Order: 4}).Tensors()
	check := func() {
		if m, err := ngram.Load(alphabet, tensors); err == nil {
			for _, word := range smallList {
				after(t, m, word+letters)
			}
		}
	}
	ints := []int32{math.MinInt32, math.MaxInt32}
	for n := int32(-1); n < 50; n++ {
		ints = append(ints, n)
	}
	for _, tensor := range tensors {
		alter(tensor.Ints, ints, check)
		alter(tensor.Floats, []float32{-1, 0, 0.5, 1, 2, float32(math.NaN()), float32(math.Inf(1))}, check)
	}
}

func TestLoadRefusesAGramThatIsItsOwnChild(t *testing.T) {
	tensors := lm.Tensors{
		"ngram.token":       {Shape: []int{4}, Ints: []int32{0, 0, 1, 1}},
		"ngram.first_child": {Shape: []int{5}, Ints: []int32{1, 3, 3, 3, 4}},
		"ngram.share":       {Shape: []int{4}, Floats: []float32{0, 0.5, 0.5, 1}},
		"ngram.backoff":     {Shape: []int{4}, Floats: make([]float32, 4)},
	}
	if _, err := ngram.Load(must(lm.AlphabetOf([]string{"a"})), tensors); err == nil {
		t.Error("it loaded")
	}
}
