package decode

import (
	"math"
	"slices"

	"github.com/wugsmith/wugsmith/internal/kernel"
	"github.com/wugsmith/wugsmith/lm"
)

// A picker draws single tokens. It sums their chances by blocks with vector kernels, since there may be a million.
type picker struct {
	cooling       float32 // 1 / temperature
	random        stream
	chances, ones []float32 // whole blocks
	totals        []float64 // by block
	shares        []float64 // of one block
	sums          kernel.Lanes
}

const pickBlock = 8 * kernel.Block

func newPicker(tokens int, temperature float64, seed uint64) picker {
	size := kernel.RoundUp(tokens, pickBlock)
	return picker{
		cooling: float32(1 / temperature), random: stream(seed).fork(0),
		chances: make([]float32, size), ones: slices.Repeat([]float32{1}, size),
		totals: make([]float64, size/pickBlock), shares: make([]float64, pickBlock),
	}
}

// pick draws a letter that is allowed, if there is one. It never draws the boundary.
func (p *picker) pick(logProbs []float32, allowed func(lm.Token) bool) (lm.Token, bool) {
	chances := p.chances[:copy(p.chances, logProbs)]
	// Even among a million tokens the likeliest has ln p over -14, so mild cooling cannot make it underflow.
	const mild = 4
	if p.cooling > mild {
		peak := chances[0]
		for _, x := range chances { // slices.Max looks for NaN, at several times the cost
			if x > peak {
				peak = x
			}
		}
		kernel.Mix(chances, p.ones, p.cooling, -p.cooling*peak)
	} else if p.cooling != 1 {
		kernel.Mix(chances, p.ones, p.cooling, 0)
	}
	kernel.Exp(chances, &p.sums)
	for t := lm.Boundary; ; {
		chances[t] = 0
		var total float64
		for b := range p.totals {
			p.totals[b] = float64(kernel.Dot(p.chances[b*pickBlock:][:pickBlock], p.ones, &p.sums))
			total += p.totals[b]
		}
		if !(total > 0) {
			return 0, false
		}
		block := int(pick(p.totals, total*p.random.float()))
		for i := range p.shares {
			p.shares[i] = float64(p.chances[block*pickBlock+i])
		}
		t = lm.Token(block*pickBlock) + pick(p.shares, p.totals[block]*p.random.float())
		if math.IsInf(float64(logProbs[t]), -1) { // its chance is the least that Exp gives, so no better one is left
			return 0, false
		}
		if allowed(t) {
			return t, true
		}
	}
}
