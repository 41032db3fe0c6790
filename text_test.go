package wugsmith

import (
	"context"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/wugsmith/wugsmith/corpus"
	"github.com/wugsmith/wugsmith/lm"
	"github.com/wugsmith/wugsmith/ngram"
	"github.com/wugsmith/wugsmith/nn/train"
)

const story = `The miller's daughter walked down to the river every morning. She counted the boats, and wrote their names in a
little green book. Nobody knew why she wanted them.

One winter the river froze, and there were no boats to count. So she invented some, and wrote those down instead!
When spring came, every one of them sailed past the mill.`

// learned trains a model on a file's content, and opens it again from disk.
func learned(t *testing.T, content string, reading corpus.Options, opts TrainOptions) *Model {
	t.Helper()
	reading.Stdin, opts.Out = strings.NewReader(content), filepath.Join(t.TempDir(), "m.safetensors")
	must(Train(t.Context(), must(corpus.Load(t.Context(), []string{"-"}, reading)), opts))
	return must(Open(opts.Out))
}

func chain(order int, smoothing string) TrainOptions {
	return TrainOptions{NGram: &ngram.Options{Order: order, Smoothing: smoothing}}
}

func TestTextGoesOnFromThePrime(t *testing.T) {
	m := learned(t, story, corpus.Options{Text: true}, chain(12, ngram.NoSmoothing))
	if got := must(m.Text(t.Context(), TextOptions{Prime: "One winter the ri", N: 10})); got != "One winter the river froze," {
		t.Errorf("got %q", got)
	}
	for seed := range uint64(5) {
		text := must(m.Text(t.Context(), TextOptions{N: 200, Seed: seed}))
		if len(text) != 200 || text[0] < 'A' || text[0] > 'Z' || text != must(m.Text(t.Context(), TextOptions{N: 200, Seed: seed})) {
			t.Errorf("seed %d gave %q", seed, text)
		}
	}
	_, err := m.Text(t.Context(), TextOptions{Prime: "Однажды"})
	wantRefusal(t, err, "--prime")

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := m.Text(ctx, TextOptions{N: MaxCharacters}); err == nil {
		t.Error("a cancelled call succeeded")
	}
}

func TestInventedTextHasNoRealWord(t *testing.T) {
	for name, opts := range map[string]TrainOptions{"n-gram": chain(6, ""), "LSTM": {Settings: train.Settings{Width: 32, Epochs: 30}}} {
		m := learned(t, story, corpus.Options{Text: true}, opts)
		for n := 295; n < 300; n++ {
			text, primed := strings.CutPrefix(must(m.Text(t.Context(), TextOptions{Prime: "She", N: n, Invented: true, Seed: uint64(n)})), "She")
			words := slices.Collect(corpus.WordsIn(text))
			if length := utf8.RuneCountInString(text); !primed || lm.InWord(rune(text[0])) || length > n || length < n-15 || len(words) < 20 {
				t.Errorf("%s wrote %q", name, text)
			}
			if i := slices.IndexFunc(words, m.real.has); i >= 0 {
				t.Errorf("%s wrote the real word %q", name, words[i])
			}
		}
	}
}

func TestTextAvoidsBlockedWords(t *testing.T) {
	m := learned(t, story, corpus.Options{Text: true}, chain(12, ngram.NoSmoothing)).WithBlocked(corpus.NewSet([]string{"river"}))
	for _, allowed := range []bool{false, true} {
		if text := must(m.Text(t.Context(), TextOptions{N: 3000, AllowOffensive: allowed})); strings.Contains(text, "river") != allowed {
			t.Errorf("with AllowOffensive %v: %q", allowed, text)
		}
	}
}

func TestWordChains(t *testing.T) {
	flat := " " + strings.Join(strings.Fields(story), " ") + " "
	for order := 1; order <= 3; order++ {
		m := learned(t, story, corpus.Options{Unit: lm.Words}, chain(order, ngram.NoSmoothing))
		text := must(m.Text(t.Context(), TextOptions{N: 150, Prime: "every morning."}))
		words := strings.Fields(text)
		for i := 2; i+order <= len(words); i++ {
			// The story's last words have no sequel, so there the chain falls back on a shorter context.
			if run := strings.Join(words[i:i+order], " "); !strings.Contains(flat, " "+run+" ") && !strings.Contains(run, "mill. ") {
				t.Errorf("order %d wrote %q", order, run)
			}
		}
		if len(text) < 150 || len(text) > 164 {
			t.Errorf("order %d wrote %d characters", order, len(text))
		}
	}
}

func TestAModelOfTextMakesSingleWordsToo(t *testing.T) {
	m := learned(t, story, corpus.Options{Text: true}, TrainOptions{Settings: train.Settings{Width: 16, Epochs: 5}})
	for _, word := range must(m.Sample(t.Context(), SampleOptions{Constraints: Constraints{Len: Length{5, 5}, Suffix: "ed"}})) {
		scored := must(m.Score(t.Context(), []string{strings.ToUpper(word.Text)}, ScoreOptions{}))[0]
		if len(word.Text) != 5 || strings.Trim(word.Text, "abcdefghijklmnopqrstuvwxyz") != "" || !strings.HasSuffix(word.Text, "ed") || !near(scored.Score, word.Score) {
			t.Errorf("%+v scores %v", word, scored.Score)
		}
	}
	if neighbours := must(m.Near(t.Context(), "river", 3)); len(neighbours) != 3 {
		t.Errorf("near gave %v", neighbours)
	}
}

func TestEvaluateText(t *testing.T) {
	m := learned(t, "ab ba", corpus.Options{Text: true}, chain(0, ""))
	if e := must(m.EvaluateText(t.Context(), "a b?")); e.Tokens != 3 || e.Unscorable != 1 || !near(e.LossPerToken, math.Log(3)) {
		t.Errorf("got %+v", e)
	}
}

func TestStats(t *testing.T) {
	stats := must(Stats(t.Context(), "Don’t, 'a' 12 A--don't a", StatsOptions{Order: 2, N: 1}))
	letters, words, pairs := stats.Letters[0], stats.Words[0], stats.Words[1]
	if letters.Total != len("dont a a dont a") || letters.Distinct != 6 || letters.Top[0].Gram != " " || letters.Top[0].Count != 4 {
		t.Errorf("letters: %+v", letters)
	}
	if words.Top[0].Gram != "a" || words.Top[0].Count != 3 || !near(words.Entropy, -0.6*math.Log2(0.6)-0.4*math.Log2(0.4)) {
		t.Errorf("words: %+v", words)
	}
	// After "don't" the next word is certain, and after "a" it is a coin's toss.
	if pairs.Total != 4 || pairs.Top[0].Gram != "don't a" || !near(pairs.Entropy, 0.5) {
		t.Errorf("pairs: %+v", pairs)
	}
}
