package wugsmith

import (
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/wugsmith/wugsmith/corpus"
	"github.com/wugsmith/wugsmith/internal/modelfile"
	"github.com/wugsmith/wugsmith/lm"
	"github.com/wugsmith/wugsmith/nn/train"
)

func scoreOf(t *testing.T, m *Model, word string) Scored {
	return must(m.Score(t.Context(), []string{word}, ScoreOptions{Percentile: true}))[0]
}

func TestBlendMixesTwoLists(t *testing.T) {
	a, b := chainOf(t, 0, "a", "aa"), chainOf(t, 0, "ab").WithKnown(corpus.NewSet([]string{"bb"}))
	blend := must(Blend([]*Model{a, b}, BlendOptions{Weights: []float64{3, 1}}))
	if got, want := scoreOf(t, blend, "a").Score, -2*math.Log(0.75/2+0.25/3); !near(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	for word, want := range map[string]bool{"aa": true, "ab": true, "bb": true, "ba": false} {
		if scoreOf(t, blend, word).Real != want {
			t.Errorf("%s: want real to be %v", word, want)
		}
	}
	if must(Blend([]*Model{a, b}, BlendOptions{Weights: []float64{0, 1}})) != b {
		t.Error("a model of weight 0 took part")
	}
	_, err := Blend([]*Model{a, b}, BlendOptions{Weights: []float64{1}})
	wantRefusal(t, err, "--weights")
}

func TestModelsOfOneListArePooled(t *testing.T) {
	a, b := chainOf(t, 1, "wug", "wag", "gum"), chainOf(t, 3, "wug", "wag", "gum")
	pool := newModel(must(lm.Pool([]lm.Model{a.core, b.core}, nil)), &modelfile.File{})
	if got, want := scoreOf(t, must(Blend([]*Model{a, b}, BlendOptions{})), "mug").Score, scoreOf(t, pool, "mug").Score; got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestInAllKeepsWhatEachModelFindsPlausible(t *testing.T) {
	var backwards []string
	for word := range some(corpus.English().Words, 5000) {
		letters := []rune(word)
		slices.Reverse(letters)
		backwards = append(backwards, string(letters))
	}
	models := []*Model{englishChain(t), chainOf(t, 3, backwards...)}
	for _, inAll := range []bool{false, true} {
		words := texts(must(must(Blend(models, BlendOptions{InAll: inAll})).Sample(t.Context(), SampleOptions{N: 100})))
		odd := slices.ContainsFunc(words, func(word string) bool {
			return min(scoreOf(t, models[0], word).Percentile, scoreOf(t, models[1], word).Percentile) < plausiblePercentile
		})
		if odd == inAll {
			t.Errorf("with InAll %v: %v", inAll, words)
		}
	}
}

func TestWhich(t *testing.T) {
	models := []*Model{chainOf(t, 0, "a"), chainOf(t, 0, "ab")}
	origins := must(Which(t.Context(), models, []float64{1, 2}, []string{"A", "b", "c"}))
	if o := origins[0]; o.Word != "a" || o.Model != 0 || !near(o.Probabilities[0], (1.0/4)/(1.0/4+2.0/9)) {
		t.Errorf("got %+v", o)
	}
	if o := origins[1]; o.Model != 1 || !slices.Equal(o.Probabilities, []float64{0, 1}) {
		t.Errorf("got %+v", o)
	}
	if o := origins[2]; o.Model != -1 || !math.IsNaN(o.Probabilities[0]) {
		t.Errorf("got %+v", o)
	}
}

func TestInheritedWordsStayReal(t *testing.T) {
	opts := TrainOptions{Settings: train.Settings{Width: 8, Epochs: 1}}
	for _, first := range []string{"zq", "xj", "vk"} {
		words := strings.Fields(strings.ReplaceAll("_a _b _c _d _e _f _g _h _i _l", "_", first))
		opts.Out = filepath.Join(t.TempDir(), "m.safetensors")
		must(Train(t.Context(), must(corpus.NewList(words, nil)), opts))
		opts.Init = opts.Out
	}
	grandchild := must(Open(opts.Out))
	for _, m := range []*Model{grandchild, must(Blend([]*Model{chainOf(t, 1, "a"), grandchild}, BlendOptions{}))} {
		for word, want := range map[string]bool{"zqa": true, "xja": true, "vka": true, "vqa": false} {
			if scoreOf(t, m, word).Real != want {
				t.Errorf("%s: want real to be %v", word, want)
			}
		}
	}
}
