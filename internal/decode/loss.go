package decode

import (
	"context"
	"math"

	"github.com/wugsmith/wugsmith/lm"
)

// A text is scored in stretches side by side, each after a run-up through the text before it.
const stretch, runUp = 2048, 128

// TextLoss returns -ln p summed over running text, and how many tokens that covers: those that the model rules out
// are passed over.
func TextLoss(ctx context.Context, model lm.Model, threads int, text []lm.Token) (loss float64, scored int, err error) {
	type reader struct {
		next, from, to int // next is the token that its state predicts
		loss           float64
		scored         int
	}
	readers := make([]reader, (len(text)+stretch-1)/stretch)
	read := func(r *reader, edge *lm.Edge, grow func(lm.Token, *reader)) {
		t := text[r.next]
		if surprise := -float64(edge.LogProbs[t]); r.next >= r.from && !math.IsInf(surprise, 1) {
			r.loss, r.scored = r.loss+surprise, r.scored+1
		}
		if r.next++; r.next < r.to {
			grow(t, r)
		}
	}
	err = Walk(ctx, model, threads, nil, func(r *reader, edge *lm.Edge, grow func(lm.Token, *reader)) {
		if r != nil {
			read(r, edge, grow)
			return
		}
		for i := range readers {
			from := i * stretch
			readers[i] = reader{next: max(0, from-runUp), from: from, to: min(from+stretch, len(text))}
			read(&readers[i], edge, grow)
		}
	})
	for _, r := range readers {
		loss, scored = loss+r.loss, scored+r.scored
	}
	return loss, scored, err
}
