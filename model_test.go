package wugsmith

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/wugsmith/wugsmith/corpus"
	"github.com/wugsmith/wugsmith/internal/lmtest"
	"github.com/wugsmith/wugsmith/internal/modelfile"
	"github.com/wugsmith/wugsmith/lm"
	"github.com/wugsmith/wugsmith/ngram"
	"github.com/wugsmith/wugsmith/nn/lstm"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var sharedEnglish lazy[*Model]

// englishChain is an n-gram of the embedded list, which stays the same when the embedded network is retrained.
func englishChain(t testing.TB) *Model {
	return sharedEnglish.get(func() *Model {
		core, f := lmtest.NGram(t, ngram.Options{Order: 4}, corpus.English().Words...)
		f.English = true
		return newModel(core, f)
	})
}

func chainOf(t testing.TB, order int, words ...string) *Model {
	return newModel(lmtest.NGram(t, ngram.Options{Order: order}, words...))
}

func untrainedNetwork(words ...string) *Model {
	alphabet := must(lm.AlphabetOf(words))
	shape := lstm.Shape{Letters: alphabet.Len(), Embedding: 8, Width: 24, Layers: 2}
	return must(fromFile(&modelfile.File{
		Kind: modelfile.LSTM, Alphabet: alphabet, Tensors: shape.Random(rand.New(rand.NewPCG(1, 2))),
		Words: slices.Sorted(slices.Values(words)),
	}))
}

func texts(words []Word) (texts []string) {
	for _, word := range words {
		texts = append(texts, word.Text)
	}
	return texts
}

func wantRefusal(t *testing.T, err error, message string) {
	t.Helper()
	if _, ok := errors.AsType[*RequestError](err); !ok || !strings.Contains(err.Error(), message) {
		t.Errorf("got %v, want a refusal with %q", err, message)
	}
}

func TestManyGoroutinesShareAModel(t *testing.T) {
	words := slices.Collect(some(corpus.English().Words, 300))
	opts := SampleOptions{
		N: 20, Seed: 3, Constraints: Constraints{Len: Length{4, 6}}, Filter: Filter{Distance: 2, Plausibility: Band{10, 100}},
	}
	want := must(untrainedNetwork(words...).WithThreads(1).Sample(t.Context(), opts))
	m := untrainedNetwork(words...)
	var callers sync.WaitGroup
	for threads := range 6 {
		callers.Go(func() {
			if got, err := m.WithThreads(threads).Sample(t.Context(), opts); err != nil || !slices.Equal(got, want) {
				t.Errorf("%d threads: got %v, %v; want %v", threads, got, err, want)
			}
		})
	}
	callers.Wait()
}

func TestAModelWithoutAList(t *testing.T) {
	m := newModel(englishChain(t).core, &modelfile.File{})
	if _, err := m.Sample(t.Context(), SampleOptions{Constraints: Constraints{Suffix: "ous"}}); err != nil {
		t.Error(err)
	}
	scored := must(m.Score(t.Context(), []string{"station", "xqzzkvw"}, ScoreOptions{Percentile: true}))
	if scored[0].Real || scored[0].Percentile < 50 || scored[1].Percentile > 1 {
		t.Errorf("got %+v", scored)
	}
	if ranking := must(m.Rank(t.Context(), SampleOptions{})); len(ranking.Invented) != 10 || len(ranking.BestReal) > 0 {
		t.Errorf("got %v", ranking)
	}
}

func TestNear(t *testing.T) {
	m := untrainedNetwork("nation", "station", "lotion", "rabbit", "muddle", "sky")
	got := must(m.Near(t.Context(), "Nation", 10))
	if len(got) != 5 || !strings.HasSuffix(got[0].Text, "tion") || !strings.HasSuffix(got[1].Text, "tion") {
		t.Errorf("got %v", got)
	}
	_, err := m.Near(t.Context(), "zoo", 1)
	wantRefusal(t, err, `no letter "z"`)
	_, err = englishChain(t).Near(t.Context(), "zoo", 1)
	wantRefusal(t, err, "try like")
}

func TestEvaluate(t *testing.T) {
	all := corpus.English().Words
	unseen := slices.Collect(some(all[1:], 97))
	without := func(words []string) []string {
		return slices.DeleteFunc(slices.Clone(words), func(word string) bool { return slices.Contains(unseen, word) })
	}
	few := without(slices.Collect(some(all, 200)))
	for verdict, m := range map[string]*Model{
		"underfits":   chainOf(t, 1, without(all)...),
		"cannot make": newModel(lmtest.NGram(t, ngram.Options{Order: 3, Smoothing: ngram.NoSmoothing}, few...)),
		"fits well":   chainOf(t, 5, without(all)...),
		"memorised":   newModel(lmtest.NGram(t, ngram.Options{Order: 9, Smoothing: ngram.NoSmoothing}, few...)),
	} {
		given := slices.Concat(unseen, few[:3], []string{"日本"})
		e := must(m.Evaluate(t.Context(), given, 0))
		if !strings.Contains(e.Verdict(), verdict) || e.Trained != 3 || e.Unscorable < 1 || e.Words+e.Unscorable != len(given) {
			t.Errorf("want %q, got %+v: %s", verdict, e, e.Verdict())
		}
		if sum := e.TrainingShare + e.RealShare + e.NewShare; sum < 0.999 || sum > 1.001 {
			t.Errorf("the shares sum to %v", sum)
		}
	}
	// With a boundary and three letters, each character of an order 0 model costs ln 4.
	e := must(chainOf(t, 0, "abc").Evaluate(t.Context(), []string{"a", "bcc"}, 0))
	if !near(e.LossPerChar, 1.386294) || !near(e.LossPerWord, 3*1.386294) {
		t.Errorf("got %+v", e)
	}
}

func near(a, b float64) bool { return a-b < 1e-4 && b-a < 1e-4 }
