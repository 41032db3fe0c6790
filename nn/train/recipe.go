package train

import (
	"cmp"
	"fmt"
	"math"

	"github.com/wugsmith/wugsmith/nn/lstm"
)

const (
	defaultLayers = 2
	defaultSeq    = 15
	defaultBatch  = 50

	// MinWords is the smallest list that there is something to learn from.
	MinWords = 10

	teacherOrder = 7 // near the best on every list tried, from 300 words to 30,000
	warmUpSteps  = 100

	characterBudget = 30e6 // of a whole run: a few minutes at the default width
)

// A Recipe is a run's settings with nothing left open. A model's file records it.
type Recipe struct {
	Layers    int     `json:"layers"`
	Width     int     `json:"width"`
	Embedding int     `json:"embedding"`
	Seq       int     `json:"seq"`
	Batch     int     `json:"batch"`
	Epochs    int     `json:"epochs"`
	Rate      float64 `json:"lr"`
	Dropout   float64 `json:"dropout"`
	Decay     float64 `json:"weight_decay"`
	Taught    float64 `json:"ngram_share"` // of each target, that an n-gram of the list supplies
	Holdout   float64 `json:"holdout"`
	Seed      uint64  `json:"seed"`
}

// A listSize is all that a recipe knows of a list.
type listSize struct{ words, characters, letters int }

type points = [][2]float64

// curve interpolates between points {x, y}, on a log scale of x, and is level beyond them.
func curve(x int, points ...[2]float64) float64 {
	y := points[0][1]
	for i, to := range points[1:] {
		from := points[i]
		y += (to[1] - from[1]) * min(1, max(0, math.Log(float64(x)/from[0])/math.Log(to[0]/from[0])))
	}
	return math.Round(y*1e4) / 1e4
}

// Size returns the layers and the width of a new network for a list of so many words.
func (s Settings) Size(words int) (layers, width int) {
	if width = 256; words < 1000 {
		width = 128
	}
	return cmp.Or(s.Layers, defaultLayers), cmp.Or(s.Width, width)
}

// recipeFor fills in what the user left open. docs/training.md gives the reasons.
// A network that is being adapted has a shape already.
func recipeFor(s Settings, list listSize, adapted *lstm.Shape) (Recipe, error) {
	byWords := func(p points) float64 { return curve(list.words, p...) }

	r := Recipe{Embedding: 32, Seq: cmp.Or(s.Seq, defaultSeq), Seed: s.Seed}
	if list.letters > 100 {
		r.Embedding = 64
	}
	r.Layers, r.Width = s.Size(list.words)
	if adapted != nil {
		if cmp.Or(s.Layers, adapted.Layers) != adapted.Layers || cmp.Or(s.Width, adapted.Width) != adapted.Width {
			return r, fmt.Errorf("the --init model is %dx%d, and keeps that shape; leave out --layers and --width", adapted.Layers, adapted.Width)
		}
		r.Layers, r.Width, r.Embedding = adapted.Layers, adapted.Width, adapted.Embedding
	}

	r.Batch = cmp.Or(s.Batch, min(int(byWords(points{{100, 10}, {3000, defaultBatch}, {50_000, defaultBatch}, {300_000, 200}})), MaxStep/r.Seq))
	epochs := byWords(points{{30, 100}, {300, 60}, {3000, 36}}) * curve(r.Width, points{{256, 1}, {1024, 0.4}}...)
	r.Epochs = cmp.Or(s.Epochs, max(1, int(min(epochs, characterBudget/float64(list.characters)))))
	r.Rate = cmp.Or(s.Rate, curve(r.Width, points{{256, 0.005}, {1024, 0.003}, {8192, 0.0005}}...))
	r.Decay = byWords(points{{3000, 0.3}, {25_000, 0.1}, {300_000, 0.03}})
	r.Taught = byWords(points{{3000, 0.75}, {25_000, 0.35}, {100_000, 0}})
	r.Dropout = byWords(points{{3000, 0.35}, {25_000, 0.27}, {300_000, 0.03}}) * curve(r.Width, points{{32, 0.3}, {256, 1}, {1024, 1.4}}...)
	r.Holdout = min(0.05, 500/float64(list.words))
	if list.words < 200 { // too few to tell epochs apart, and each is needed
		r.Holdout = 0
	}
	if adapted != nil {
		r.Rate = cmp.Or(s.Rate, r.Rate/5)
	}
	if s.Dropout != nil {
		r.Dropout = *s.Dropout
	}
	if s.Holdout != nil {
		r.Holdout = *s.Holdout
	}
	return r, nil
}

// agreesWith reports the first setting that a user gave and that a saved run lacks.
func (r Recipe) agreesWith(s Settings) error {
	for _, setting := range []struct {
		flag       string
		given, had any
	}{
		{"layers", cmp.Or(s.Layers, r.Layers), r.Layers}, {"width", cmp.Or(s.Width, r.Width), r.Width},
		{"seq", cmp.Or(s.Seq, r.Seq), r.Seq}, {"batch", cmp.Or(s.Batch, r.Batch), r.Batch},
		{"epochs", cmp.Or(s.Epochs, r.Epochs), r.Epochs}, {"lr", cmp.Or(s.Rate, r.Rate), r.Rate},
		{"dropout", *cmp.Or(s.Dropout, &r.Dropout), r.Dropout}, {"holdout", *cmp.Or(s.Holdout, &r.Holdout), r.Holdout},
		{"seed", cmp.Or(s.Seed, r.Seed), r.Seed},
	} {
		if setting.given != setting.had {
			return fmt.Errorf("cannot resume: --%s is %v, and the saved run has %v; leave it out, or start again with --force",
				setting.flag, setting.given, setting.had)
		}
	}
	return nil
}

func (r Recipe) shape(letters int) lstm.Shape {
	return lstm.Shape{Letters: letters, Embedding: r.Embedding, Width: r.Width, Layers: r.Layers}
}

// rateAt rises for the first steps, and falls in a straight line to zero at the end of the run.
func (r Recipe) rateAt(step int, done float64) float64 {
	return r.Rate * min(1, float64(step+1)/warmUpSteps, 0.01+10*done) * (1 - done)
}
