package lstm

import (
	"math"
	"math/rand/v2"

	"github.com/wugsmith/wugsmith/internal/kernel"
)

// masks is how many different masks a dropout has.
const masks = 1 << 13

// A dropout zeroes a share of each row and scales up the rest. A row's mask is a window onto one long random mask,
// at a place that follows from the step's seed: it costs one multiplication, and is the same on the way back.
type dropout struct {
	mask []float32
	salt uint64
	seed *uint64
}

// newDropout returns nil, which drops nothing, for a rate of 0.
func newDropout(rate float64, width int, salt uint64, seed *uint64) *dropout {
	kept := max(1, int(math.Round((1-rate)*masks)))
	if kept == masks {
		return nil
	}
	mask := make([]float32, masks+width)
	for _, i := range rand.New(rand.NewPCG(salt, 0)).Perm(masks)[:kept] {
		for ; i < len(mask); i += masks {
			mask[i] = masks / float32(kept)
		}
	}
	return &dropout{mask, salt, seed}
}

func (d *dropout) apply(dst, src []float32, row int) {
	if d == nil {
		copy(dst, src)
		return
	}
	const goldenRatio = 0x9e3779b97f4a7c15
	x := (*d.seed + d.salt<<32 + uint64(row)) * goldenRatio
	x = (x ^ x>>32) * goldenRatio
	kernel.Multiply(dst, src, d.mask[x>>32%masks:])
}

// A dropoutStage applies a dropout to the batch's rows.
type dropoutStage struct {
	*workspace
	drop   *dropout
	cols   int
	output kernel.Matrix
}

func newDropoutStage(w *workspace, drop *dropout, cols int) *dropoutStage {
	return &dropoutStage{w, drop, cols, kernel.NewMatrix(w.Rows, cols)}
}

func (d *dropoutStage) mask(dst, src kernel.Matrix) kernel.Matrix {
	d.eachRow(func(_ *memberScratch, row int) { d.drop.apply(dst.Row(row)[:d.cols], src.Row(row), row) })
	return dst
}

func (d *dropoutStage) forward(inputs []kernel.Matrix) kernel.Matrix {
	return d.mask(d.output, inputs[0])
}

func (d *dropoutStage) backward(_ []kernel.Matrix, dOutput kernel.Matrix) []kernel.Matrix {
	return []kernel.Matrix{d.mask(dOutput, dOutput)} // in place, since no other node reads it
}
