package train

import (
	"errors"
	"fmt"
	"math"

	"gorgonia.org/gorgonia"
	"gorgonia.org/tensor"

	"github.com/wugsmith/wugsmith/internal/kernel"
	"github.com/wugsmith/wugsmith/internal/parallel"
)

const (
	beta1, beta2 = 0.9, 0.99
	epsilon      = 1e-8
	maxNorm      = 1       // of the gradient of the loss a character
	pieceSize    = 1 << 14 // weights in one task; fixed, so that the norm does not depend on the threads
)

var errNotFinite = errors.New("the gradient is not finite")

// AdamW is a [gorgonia.Solver] that clips the gradient's norm, and decays matrices but not biases.
// Gorgonia's own never changes the weights, and its Adam cannot be saved.
type AdamW struct {
	Rate, Decay float64
	Scale       float64 // turns the graph's loss into the loss a character
	Steps       int     // taken so far
	// Mean and Variance are the moving averages of each weight's gradient and of its square.
	Mean, Variance [][]float32

	team   *parallel.Team
	pieces []piece
}

var _ gorgonia.Solver = (*AdamW)(nil)

type piece struct {
	weights, gradient, mean, variance []float32
	decays                            bool
	squares                           float32
	sums                              kernel.Lanes
}

// NewAdamW returns a solver for the weights.
func NewAdamW(weights []gorgonia.ValueGrad, team *parallel.Team) *AdamW {
	a := &AdamW{Scale: 1, team: team}
	for _, w := range weights {
		a.Mean = append(a.Mean, kernel.Floats(w.Value().Size()))
		a.Variance = append(a.Variance, kernel.Floats(w.Value().Size()))
	}
	return a
}

// Step updates the weights. If their gradient is not finite, it changes nothing and returns an error.
func (a *AdamW) Step(weights []gorgonia.ValueGrad) error {
	if err := a.cut(weights); err != nil {
		return err
	}
	a.team.Run(len(a.pieces), func(_, i int) {
		p := &a.pieces[i]
		p.squares = kernel.SumSquares(p.gradient, &p.sums)
	})
	var squares float64
	for i := range a.pieces {
		squares += float64(a.pieces[i].squares)
	}
	if !(squares < math.MaxFloat64) {
		return errNotFinite
	}

	a.Steps++
	meanBias, spreadBias := 1-math.Pow(beta1, float64(a.Steps)), math.Sqrt(1-math.Pow(beta2, float64(a.Steps)))
	step := kernel.AdamStep{
		Scale: float32(min(a.Scale, maxNorm/math.Sqrt(squares))), Beta1: beta1, Beta2: beta2, Keep: 1,
		Rate: float32(a.Rate * spreadBias / meanBias), Epsilon: float32(epsilon * spreadBias),
	}
	a.team.Run(len(a.pieces), func(_, i int) {
		p, step := &a.pieces[i], step
		if p.decays {
			step.Keep = float32(max(0, 1-a.Rate*a.Decay))
		}
		step.Apply(p.weights, p.gradient, p.mean, p.variance)
	})
	return nil
}

func (a *AdamW) cut(weights []gorgonia.ValueGrad) error {
	a.pieces = a.pieces[:0]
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
		values, gradients := value.Float32s(), gradient.Float32s()
		for lo := 0; lo < len(values); lo += pieceSize {
			hi := min(lo+pieceSize, len(values))
			a.pieces = append(a.pieces, piece{
				weights: values[lo:hi], gradient: gradients[lo:hi], mean: a.Mean[i][lo:hi], variance: a.Variance[i][lo:hi],
				decays: value.Dims() > 1,
			})
		}
	}
	return nil
}
