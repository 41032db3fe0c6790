package ngram

import (
	"context"
	"errors"
	"fmt"

	"github.com/wugsmith/wugsmith/lm"
)

// The kinds of smoothing.
const (
	KneserNey   = "kn"   // interpolated modified Kneser-Ney: anything can follow anything
	NoSmoothing = "none" // the classic chain: only what was seen can follow
)

// Options say which model to train.
type Options struct {
	Order     int    // tokens in a gram, up to MaxOrder: 0 is uniform, 1 letter frequencies, 2 pairs
	Smoothing string // KneserNey when empty
}

// Validate reports what [Train] and [TrainText] would refuse.
func (o Options) Validate() error {
	if o.Order < 0 || o.Order > MaxOrder {
		return fmt.Errorf("the order is %d; choose one from 0 to %d", o.Order, MaxOrder)
	}
	if o.Smoothing != "" && o.Smoothing != KneserNey && o.Smoothing != NoSmoothing {
		return fmt.Errorf("there is no smoothing %q; choose %s or %s", o.Smoothing, KneserNey, NoSmoothing)
	}
	return nil
}

// Train learns a list of words. Only the ratios of the weights matter; nil weighs all words alike,
// and a word of weight 0 is left out.
func Train(ctx context.Context, alphabet *lm.Alphabet, words [][]lm.Token, weights []float64, opts Options) (*Model, error) {
	if err := opts.Validate(); err != nil {
		return nil, err
	}
	if len(words) == 0 {
		return nil, errors.New("there are no words to learn from")
	}
	weights, err := lm.RelativeWeights(weights, len(words))
	if err != nil {
		return nil, err
	}
	c := newCounter(alphabet.Len(), opts.Order)
	for i, word := range words {
		weight := weights[i]
		if weight == 0 {
			continue
		}
		end, err := c.addAll(ctx, c.contextAfter(unigram(lm.Boundary)), word, weight)
		if err != nil {
			return nil, err
		}
		c.add(end, lm.Boundary, weight)
	}
	return c.model(ctx, alphabet, opts, lm.Boundary)
}

// TrainText learns one endless sequence. Feed the model [lm.Boundary] to start; it never predicts it.
func TrainText(ctx context.Context, alphabet *lm.Alphabet, text []lm.Token, opts Options) (*Model, error) {
	if err := opts.Validate(); err != nil {
		return nil, err
	}
	if len(text) == 0 {
		return nil, errors.New("there is no text to learn from")
	}
	c := newCounter(alphabet.Len(), opts.Order)
	if _, err := c.addAll(ctx, root, text, 1); err != nil {
		return nil, err
	}
	return c.model(ctx, alphabet, opts, lm.Boundary+1)
}

// model turns the counts into a model that predicts the tokens from first up.
func (c *counter) model(ctx context.Context, alphabet *lm.Alphabet, opts Options, first lm.Token) (*Model, error) {
	smooth := opts.Smoothing != NoSmoothing
	c.passDown(smooth)
	var byLength [MaxOrder + 1]discounts
	if smooth {
		byLength = c.estimateDiscounts()
	}
	t, counted := c.sort()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	t.share, t.backoff = make([]float32, len(counted)), make([]float32, len(counted))
	for context := range int32(len(counted)) {
		start, end := t.children(context)
		var total, freed float64
		for _, id := range counted[start:end] {
			total += c.at(id).weight
		}
		if total == 0 {
			continue
		}
		for i := start; i < end; i++ {
			g := c.at(counted[i])
			discount := byLength[g.length].of(g)
			t.share[i] = float32((g.weight - discount) / total)
			freed += discount
		}
		t.backoff[context] = float32(freed / total)
	}

	// What the root frees is spread evenly.
	if opts.Order == 0 {
		clear(t.share)
		t.backoff[root] = 1
	}
	for token := first; int(token) < alphabet.Len(); token++ {
		t.share[unigram(token)] += t.backoff[root] / float32(alphabet.Len()-int(first))
		t.share[unigram(token)] = min(t.share[unigram(token)], 1)
	}
	t.backoff[root] = 0
	c.pages = nil // linking can reuse the memory
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return link(alphabet, t)
}
