package kernel

import "math"

// Multiply sets dst[i] to a[i]·b[i].
func Multiply(dst, a, b []float32) {
	n := len(dst)
	if whole := n &^ (Block - 1); whole > 0 {
		active.multiply(&dst[0], first(a, n), first(b, n), whole)
	}
	for i := n &^ (Block - 1); i < n; i++ {
		dst[i] = a[i] * b[i]
	}
}

// Mix sets x[i] to a·x[i] + b·y[i].
func Mix(x, y []float32, a, b float32) {
	n := len(x)
	whole := n &^ (Block - 1)
	if whole > 0 {
		active.mix(&x[0], first(y, n), whole, a, b)
	}
	if whole < n {
		plain.mix(&x[whole], first(y[whole:], n-whole), n-whole, a, b)
	}
}

// AddRows adds each row of m, which is whole blocks wide, to sum.
func AddRows(sum []float32, m Matrix) {
	fits(m.Cols%Block == 0)
	if m.Rows > 0 {
		active.add(first(sum, m.Cols), 0, m.start(), 4*m.Stride, m.Rows, m.Cols)
	}
}

// Lanes is room for a kernel's partial sums. Callers own it, so that calls do not allocate.
type Lanes [Block]float32

func (l *Lanes) total() (sum float32) {
	for i := 0; i < Block; i += 4 {
		sum += (l[i] + l[i+1]) + (l[i+2] + l[i+3])
	}
	return sum
}

// SumSquares returns the sum of the squares of x.
func SumSquares(x []float32, sums *Lanes) float32 {
	*sums = Lanes{}
	whole := len(x) &^ (Group - 1)
	if whole > 0 {
		active.sumSquares(&sums[0], &x[0], whole)
	}
	if whole < len(x) {
		plain.sumSquares(&sums[0], &x[whole], len(x)-whole)
	}
	return sums.total()
}

// Dot returns the sum of x[i]·y[i], over whole blocks.
func Dot(x, y []float32, sums *Lanes) float32 {
	fits(len(x)%Block == 0)
	*sums = Lanes{}
	active.dot(&sums[0], &x[0], first(y, len(x)), len(x))
	return sums.total()
}

// Exp replaces log-probabilities by probabilities. It needs room in x up to a whole Block, which it clears.
func Exp(x []float32, sums *Lanes) { sumExp(x, 0, sums) }

func sumExp(x []float32, shift float32, sums *Lanes) float32 {
	padded := x[:RoundUp(len(x), Block)]
	for i := len(x); i < len(padded); i++ {
		padded[i] = -math.MaxFloat32
	}
	*sums = Lanes{}
	active.sumExp(&sums[0], &padded[0], len(padded), shift)
	clear(padded[len(x):])
	return sums.total()
}

// LogSoftmax sets logProbs from the first len(logProbs) logits. It replaces the logits, which have room up to
// a whole Block, by numbers in proportion to the probabilities, and returns their sum.
func LogSoftmax(logProbs, logits []float32, sums *Lanes) float32 {
	n, top := len(logProbs), logits[0]
	for _, x := range logits[:n] {
		if x > top {
			top = x
		}
	}
	copy(logProbs, logits)
	sum := sumExp(logits[:n], top, sums)
	shift := top + float32(math.Log(float64(sum)))
	for i := range logProbs {
		logProbs[i] -= shift
	}
	return sum
}

// An AdamStep holds the numbers of one AdamW update, bias corrections folded in.
type AdamStep struct {
	Scale         float32 // of the gradient
	Beta1, Beta2  float32
	Keep          float32 // the share of a weight that decay leaves
	Rate, Epsilon float32
}

// Apply updates the weights and the two moving averages of their gradient.
func (s AdamStep) Apply(weights, gradient, mean, variance []float32) {
	apply := func(t *tier, from, n int) {
		if n > 0 {
			t.adam(first(weights[from:], n), first(gradient[from:], n), first(mean[from:], n), first(variance[from:], n), n,
				s.Scale, s.Beta1, s.Beta2, s.Keep, s.Rate, s.Epsilon)
		}
	}
	whole := len(weights) &^ (Block - 1)
	apply(active, 0, whole)
	apply(plain, whole, len(weights)-whole)
}
