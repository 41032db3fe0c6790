package ngram_test

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/wugsmith/wugsmith/lm"
	"github.com/wugsmith/wugsmith/ngram"
)

// Nine tokens fill one round of the unrolled loop and its tail. Random words use only the first three letters.
const letters = "abcdefgh"

var (
	alphabet   = must(lm.AlphabetOf([]string{letters}))
	smoothings = []string{ngram.KneserNey, ngram.NoSmoothing}
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func encode(words ...string) (encoded [][]lm.Token) {
	for _, word := range words {
		encoded = append(encoded, must(alphabet.Encode(word)))
	}
	return encoded
}

func randomWord(rng *rand.Rand, length int) (word string) {
	for range length {
		word += string(letters[rng.IntN(3)])
	}
	return word
}

// after returns the next token's probabilities, having checked that they sum to 1 all along the prefix.
func after(t *testing.T, m lm.Model, prefix string) []float64 {
	t.Helper()
	edges, p := []lm.Edge{lm.Start(m)}, make([]float64, alphabet.Len())
	for _, token := range slices.Concat([]lm.Token{lm.Boundary}, encode(prefix)[0]) {
		edge := &edges[0]
		edge.From, edge.Token, edge.To = edge.To, token, edge.From
		m.Step(edges)
		sum := 0.0
		for i, logProb := range edge.LogProbs {
			p[i] = math.Exp(float64(logProb))
			sum += p[i]
		}
		if !(math.Abs(sum-1) < 1e-3) {
			t.Fatalf("probabilities along %q sum to %g", prefix, sum)
		}
	}
	return p
}

func checkClose(t *testing.T, what string, got, want []float64) {
	t.Helper()
	if !slices.EqualFunc(got, want, func(g, w float64) bool { return math.Abs(g-w) <= 1e-5*w }) {
		t.Fatalf("%s:\n got %v\nwant %v", what, got, want)
	}
}

func TestAgainstReference(t *testing.T) {
	for seed := range uint64(200) {
		rng := rand.New(rand.NewPCG(seed, 1))
		opts := ngram.Options{Order: rng.IntN(7), Smoothing: smoothings[rng.IntN(2)]}
		ref := &reference{Options: opts, targets: letters, sightings: map[string][]float64{}}
		var model *ngram.Model
		var words []string
		start := ""
		if seed%3 == 0 {
			words = []string{randomWord(rng, 1+rng.IntN(60))}
			ref.learn(start, words[0], 1)
			model = must(ngram.TrainText(t.Context(), alphabet, encode(words...)[0], opts))
		} else {
			start, ref.targets = "#", "#"+letters
			var weights []float64
			for range 1 + rng.IntN(20) {
				word, weight := randomWord(rng, rng.IntN(7)), math.Exp(float64(seed%3-1)*rng.NormFloat64())
				words, weights = append(words, word), append(weights, weight)
				ref.learn(start, word+"#", weight)
			}
			model = must(ngram.Train(t.Context(), alphabet, encode(words...), weights, opts))
		}
		for _, prefix := range []string{"", words[0], words[0][:len(words[0])/2], randomWord(rng, 5), "ah", "hab"} {
			var want []float64
			p := ref.predict(start + prefix)
			for _, next := range "#" + letters {
				want = append(want, p[next])
			}
			checkClose(t, strings.Join(words, " ")+", after "+prefix, after(t, model, prefix), want)
		}
	}
}

func TestPlainChainFollowsTheWeights(t *testing.T) {
	opts := ngram.Options{Order: 2, Smoothing: ngram.NoSmoothing}
	m := must(ngram.Train(t.Context(), alphabet, encode("ab", "ac", "ba", "ad"), []float64{5, 2, 1, 0}, opts))
	checkClose(t, "after a", after(t, m, "a"), []float64{1. / 8, 0, 5. / 8, 2. / 8, 0, 0, 0, 0, 0})
}

func TestOnlyTheRatiosOfWeightsMatter(t *testing.T) {
	words, opts := encode("abc", "abd", "cab", "bad", "abab"), ngram.Options{Order: 3}
	predict := func(weights ...float64) []float64 {
		return after(t, must(ngram.Train(t.Context(), alphabet, words, weights, opts)), "ab")
	}
	for _, s := range []float64{1e-300, 0.1, 7, 3e307} {
		checkClose(t, "equal weights", predict(s, s, s, s, s), predict())
		checkClose(t, "scaled weights", predict(s, 2*s, 5*s, s/2, s), predict(1, 2, 5, 0.5, 1))
	}
	if p := predict(100, 1, 1, 1, 1); p[3] < 5*p[4] {
		t.Errorf("c has %g and d has %g, though abc weighs 100 times abd", p[3], p[4])
	}
}

func TestSmoothingFavoursTheSeenAndAllowsTheRest(t *testing.T) {
	for _, words := range [][]string{{"a"}, {"a", "a"}, slices.Repeat([]string{"abc"}, 1000), {strings.Repeat("a", 99)}} {
		for _, order := range []int{2, 5, ngram.MaxOrder} {
			m := must(ngram.Train(t.Context(), alphabet, encode(words...), nil, ngram.Options{Order: order}))
			m = must(ngram.Load(alphabet, m.Tensors()))
			if p := after(t, m, ""); slices.Max(p) != p[1] || slices.Min(after(t, m, words[0])) == 0 {
				t.Errorf("order %d on %d of %q starts with %v", order, len(words), words[0], p)
			}
		}
	}
}

func TestTrainingRefuses(t *testing.T) {
	one := encode("ab")
	for _, c := range []struct {
		words   [][]lm.Token
		weights []float64
		opts    ngram.Options
		want    string
	}{
		{one, nil, ngram.Options{Order: -1}, "from 0 to 32"},
		{one, nil, ngram.Options{Order: ngram.MaxOrder + 1}, "from 0 to 32"},
		{one, nil, ngram.Options{Smoothing: "laplace"}, "kn or none"},
		{nil, nil, ngram.Options{}, "to learn from"},
		{[][]lm.Token{{1, 9}}, nil, ngram.Options{}, "not a letter"},
		{[][]lm.Token{{1, lm.Boundary}}, nil, ngram.Options{}, "not a letter"},
		{one, []float64{-1}, ngram.Options{}, "weight"},
	} {
		_, err := ngram.Train(t.Context(), alphabet, c.words, c.weights, c.opts)
		errs := []error{err}
		if c.weights == nil {
			_, err := ngram.TrainText(t.Context(), alphabet, slices.Concat(c.words...), c.opts)
			errs = append(errs, err)
		}
		for _, err := range errs {
			if err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("%+v: got %v", c, err)
			}
		}
	}
}

func TestTrainingStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := ngram.Train(ctx, alphabet, encode("ab"), nil, ngram.Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// The small cases above never fill a page of the counter's table.
func TestLongTextKeepsEveryGram(t *testing.T) {
	text := randomWord(rand.New(rand.NewPCG(1, 1)), 5000)
	opts := ngram.Options{Order: 9, Smoothing: ngram.NoSmoothing}
	m := must(ngram.TrainText(t.Context(), alphabet, encode(text)[0], opts))
	for start := 0; start < 4900; start += 49 {
		context, want, total := text[start:start+8], make([]float64, alphabet.Len()), 0.0
		for i := 8; i < len(text); i++ {
			if text[i-8:i] == context {
				want[1+text[i]-'a']++
				total++
			}
		}
		for i := range want {
			want[i] /= total
		}
		checkClose(t, context, after(t, m, context), want)
	}
}

func TestAHeavyWordDoesNotTurnTheListIntoNoise(t *testing.T) {
	rng, words, weights := rand.New(rand.NewPCG(1, 1)), []string{"ab"}, []float64{1e6}
	for range 500 {
		words, weights = append(words, randomWord(rng, 6)), append(weights, 1)
	}
	m := must(ngram.Train(t.Context(), alphabet, encode(words...), weights, ngram.Options{Order: 4}))
	if p := after(t, m, "a"); p[2] < 0.9 || p[8] > 1e-4 {
		t.Errorf("after a, b has %g and the unseen h has %g", p[2], p[8])
	}
}
