package train

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/wugsmith/wugsmith/internal/decode"
	"github.com/wugsmith/wugsmith/lm"
	"github.com/wugsmith/wugsmith/nn/lstm"
)

// MinText is the shortest running text that there is something to learn from, in tokens.
const MinText = 100

// textRecipe fills in what the user left open, for running text. docs/text.md gives the reasons.
func textRecipe(s Settings, size listSize, adapted *lstm.Shape) (Recipe, error) {
	byLength := func(p points) float64 { return curve(size.characters, p...) }

	s.Seq = cmp.Or(s.Seq, min(32, MaxStep/max(s.Batch, 1)))
	s.Batch = cmp.Or(s.Batch, min(int(byLength(points{{1e3, 4}, {1e4, 8}, {1e6, 48}, {1e7, 96}})), MaxStep/s.Seq))
	s.Epochs = cmp.Or(s.Epochs, max(1, int(min(byLength(points{{1e4, 60}, {1e6, 20}}), characterBudget/float64(size.characters)))))
	if s.Holdout == nil {
		if s.Holdout = new(min(0.05, 25_000/float64(size.characters))); size.characters < 50_000 {
			*s.Holdout = 0 // so little would pick an epoch by chance
		}
	}
	r, err := recipeFor(s, size, adapted)
	if s.Dropout == nil {
		r.Dropout = byLength(points{{1e4, 0.3}, {1e6, 0.1}, {1e7, 0}}) * curve(r.Width, points{{32, 0.3}, {256, 1}, {1024, 2}}...)
	}
	r.Decay, r.Taught = byLength(points{{1e4, 0.3}, {1e6, 0.1}, {1e7, 0.03}}), 0
	return r, err
}

// Every so many characters a stream starts afresh before a word, as a model does when it is asked for single words.
const afreshEvery = 1024

// A runningText is read as a ring, by streams that start evenly spaced and each carry their state from step to step.
type runningText struct {
	training, validation []lm.Token
	space                lm.Token // or the boundary, if the text has none
	streams, seq         int
	turn                 int // of the ring, in this epoch
	window               [][]lm.Token
}

// splitText holds out the end of the text.
func splitText(text []lm.Token, alphabet *lm.Alphabet, r Recipe) (*runningText, error) {
	kept := len(text) - int(math.Ceil(r.Holdout*float64(len(text))))
	if kept < MinText {
		return nil, fmt.Errorf("there are %d characters to learn from, and %d is the least; give more text, or lower --holdout", kept, MinText)
	}
	t := &runningText{training: text[:kept], validation: text[kept:], seq: min(r.Seq, kept)}
	t.space, _ = alphabet.Token(" ")
	t.streams = min(r.Batch, kept/t.seq)
	for range t.streams {
		t.window = append(t.window, make([]lm.Token, t.seq+1))
	}
	return t, nil
}

func (t *runningText) extent() extent {
	step := t.streams * t.seq
	windows := (len(t.training) + step - 1) / step
	return extent{places: windows, characters: windows * step, step: step, heldOut: len(t.validation)}
}

func (t *runningText) lanes(wanted int) (int, lstm.Limits) {
	lanes := min(wanted, t.streams)
	streams := (t.streams + lanes - 1) / lanes
	return lanes, lstm.Limits{Rows: streams * t.seq, Streams: streams, Window: t.seq}
}

// shuffle turns the ring, so that each epoch cuts the text in other places.
func (t *runningText) shuffle(seed uint64, epoch int) {
	t.turn = rand.New(rand.NewPCG(seed, shuffleStream+uint64(epoch))).IntN(len(t.training))
}

func (t *runningText) lesson(at int) lesson {
	n, carried := len(t.training), at%((afreshEvery+t.seq-1)/t.seq) // windows since the streams started afresh
	for i, stream := range t.window {
		from := t.beforeSpace(t.turn+i*n/t.streams+(at-carried)*t.seq) + carried*t.seq
		for j := range stream {
			stream[j] = t.training[(from+j)%n]
		}
		if carried == 0 {
			stream[0] = lm.Boundary // as a model is started
		}
	}
	characters := t.streams * t.seq
	return lesson{1, characters, float64(characters), func(tree *lm.Tree, lane, lanes int) {
		tree.SetStreams(t.window[lane*t.streams/lanes:(lane+1)*t.streams/lanes], carried > 0)
	}}
}

// beforeSpace moves a place in the ring back until a space follows it, if one is near.
func (t *runningText) beforeSpace(place int) int {
	const near = 30
	n := len(t.training)
	for before := place + n; before > place+n-near; before-- {
		if t.training[(before+1)%n] == t.space {
			return before
		}
	}
	return place
}

func (t *runningText) validate(ctx context.Context, model lm.Model, threads int) (float64, error) {
	loss, scored, err := decode.TextLoss(ctx, model, threads, t.validation)
	return loss / float64(max(scored, 1)), err
}
