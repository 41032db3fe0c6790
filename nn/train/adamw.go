package train

import (
	"errors"
	"fmt"
	"math"

	"gorgonia.org/gorgonia"
	"gorgonia.org/tensor"

	"github.com/wugsmith/wugsmith/internal/kernel"
)

const (
	beta1, beta2 = 0.9, 0.99
	epsilon      = 1e-8
	maxNorm      = 1       // of the gradient of the loss a character
	pieceSize    = 1 << 14 // weights in one task; fixed, so that the norm does not depend on the threads
)

var errNotFinite = errors.New("the gradient is not finite")

// An adamW is a [gorgonia.Solver] that clips the gradient's norm, and decays matrices but not biases.
// Gorgonia's own never changes the weights, and its Adam cannot be saved.
type adamW struct {
	rate, decay float64
	scale       float64 // turns the graph's loss into the loss a character
	steps       int     // taken so far
	// mean and variance are the moving averages of each weight's gradient and of its square.
	mean, variance [][]float32

	spread func(tasks int, do func(task int))
	pieces []piece
}

var _ gorgonia.Solver = (*adamW)(nil)

// A piece is a range of one tensor.
type piece struct {
	tensor, lo, hi int
	squares        float32
	sums           kernel.Lanes
}

func newAdamW(weights []gorgonia.ValueGrad, spread func(tasks int, do func(task int))) *adamW {
	a := &adamW{scale: 1, spread: spread}
	for i, w := range weights {
		size := w.Value().Size()
		a.mean, a.variance = append(a.mean, kernel.Floats(size)), append(a.variance, kernel.Floats(size))
		for lo := 0; lo < size; lo += pieceSize {
			a.pieces = append(a.pieces, piece{tensor: i, lo: lo, hi: min(lo+pieceSize, size)})
		}
	}
	return a
}

// forget starts the averages again.
func (a *adamW) forget() {
	a.steps = 0
	for i := range a.mean {
		clear(a.mean[i])
		clear(a.variance[i])
	}
}

// Step updates the weights. They may be listed again for each further graph that shares them, and the gradients
// are then summed. If the sum is not finite, Step leaves the weights alone and returns errNotFinite.
func (a *adamW) Step(weights []gorgonia.ValueGrad) error {
	values, gradients := make([][]float32, len(weights)), make([][]float32, len(weights))
	for i, w := range weights {
		grad, err := w.Grad()
		if err != nil {
			return err
		}
		value, valueOK := w.Value().(*tensor.Dense)
		gradient, gradientOK := grad.(*tensor.Dense)
		if !valueOK || !gradientOK {
			return fmt.Errorf("cannot train a %T", w.Value())
		}
		values[i], gradients[i] = value.Float32s(), gradient.Float32s()
	}

	a.spread(len(a.pieces), func(i int) {
		p := &a.pieces[i]
		sum := gradients[p.tensor][p.lo:p.hi]
		for other := p.tensor + len(a.mean); other < len(weights); other += len(a.mean) {
			kernel.Mix(sum, gradients[other][p.lo:p.hi], 1, 1)
		}
		p.squares = kernel.SumSquares(sum, &p.sums)
	})
	var squares float64
	for i := range a.pieces {
		squares += float64(a.pieces[i].squares)
	}
	if !(squares < math.MaxFloat64) {
		return errNotFinite
	}

	a.steps++
	meanBias, spreadBias := 1-math.Pow(beta1, float64(a.steps)), math.Sqrt(1-math.Pow(beta2, float64(a.steps)))
	step := kernel.AdamStep{
		Scale: float32(min(a.scale, maxNorm/math.Sqrt(squares))), Beta1: beta1, Beta2: beta2, Keep: 1,
		Rate: float32(a.rate * spreadBias / meanBias), Epsilon: float32(epsilon * spreadBias),
	}
	a.spread(len(a.pieces), func(i int) {
		p, step := &a.pieces[i], step
		if weights[p.tensor].Value().Shape().Dims() > 1 {
			step.Keep = float32(max(0, 1-a.rate*a.decay))
		}
		of := func(tensors [][]float32) []float32 { return tensors[p.tensor][p.lo:p.hi] }
		step.Apply(of(values), of(gradients), of(a.mean), of(a.variance))
	})
	return nil
}
