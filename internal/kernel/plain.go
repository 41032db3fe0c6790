package kernel

import (
	"math"
	"unsafe"
)

// The kernels in plain Go: the fallback for any processor, and the meaning of each piece of assembly.

func plainTier() *tier {
	t := &tier{
		name: "go", panel: Block, perWord: 1,
		narrow: plainCopy, add: plainAdd, transpose: plainTranspose,
		cell: plainCell, cellGradient: plainCellGradient, adam: plainAdam,
		sumExp: plainSumExp, sumSquares: plainSumSquares, multiply: plainMultiply, mix: plainMix, dot: plainDot,
	}
	for rows := range t.tile {
		t.tile[rows] = func(c *float32, cStride int, a *float32, aStride, aStep int, b, _ *float32, steps, accumulate int) {
			for row := range rows {
				plainTileRow(moved(c, row*cStride), moved(a, row*aStride), aStep, b, steps, accumulate)
			}
		}
	}
	return t
}

func moved(p *float32, bytes int) *float32 { return (*float32)(unsafe.Add(unsafe.Pointer(p), bytes)) }

func plainTileRow(c, a *float32, aStep int, b *float32, steps, accumulate int) {
	sums, left, panel := unsafe.Slice(c, Block), unsafe.Slice(a, (steps-1)*aStep/4+1), unsafe.Slice(b, steps*Block)
	if accumulate == 0 {
		clear(sums)
	}
	for col := 0; col < Block; col += 4 {
		s0, s1, s2, s3 := sums[col], sums[col+1], sums[col+2], sums[col+3]
		for k := range steps {
			x, y := left[k*aStep/4], (*[4]float32)(panel[k*Block+col:])
			s0, s1, s2, s3 = s0+x*y[0], s1+x*y[1], s2+x*y[2], s3+x*y[3]
		}
		sums[col], sums[col+1], sums[col+2], sums[col+3] = s0, s1, s2, s3
	}
}

func plainCopy(dst *float32, dstStride int, src *float32, srcStride, rows, n int) {
	for row := range rows {
		copy(unsafe.Slice(moved(dst, row*dstStride), n), unsafe.Slice(moved(src, row*srcStride), n))
	}
}

func plainAdd(dst *float32, dstStride int, src *float32, srcStride, rows, n int) {
	for row := range rows {
		to := unsafe.Slice(moved(dst, row*dstStride), n)
		for i, x := range unsafe.Slice(moved(src, row*srcStride), n) {
			to[i] += x
		}
	}
}

// plainTranspose turns Block rows of n into n rows of Block.
func plainTranspose(dst *float32, dstStride int, src *float32, srcStride, n int) {
	for row := range Block {
		for col, x := range unsafe.Slice(moved(src, row*srcStride), n) {
			*moved(dst, col*dstStride+4*row) = x
		}
	}
}

func tanh(x float32) float32    { return float32(math.Tanh(float64(x))) }
func sigmoid(x float32) float32 { return 0.5 + 0.5*tanh(x/2) }

// gatePlaces says where a unit's four gates lie in a row.
func gatePlaces(unit int) (i, f, g, o int) {
	i = unit/Block*Group + unit%Block
	return i, i + Block, i + 2*Block, i + 3*Block
}

func plainCell(gates, input, recurrent, bias, before, after, hidden *float32, n int) {
	z, x, r, b := unsafe.Slice(gates, 4*n), unsafe.Slice(input, 4*n), unsafe.Slice(recurrent, 4*n), unsafe.Slice(bias, 4*n)
	c, h := unsafe.Slice(after, n), unsafe.Slice(hidden, n)
	for unit, old := range unsafe.Slice(before, n) {
		i, f, g, o := gatePlaces(unit)
		z[i], z[f] = sigmoid(x[i]+b[i]+r[i]), sigmoid(x[f]+b[f]+r[f])
		z[g], z[o] = tanh(x[g]+b[g]+r[g]), sigmoid(x[o]+b[o]+r[o])
		c[unit] = z[f]*old + z[i]*z[g]
		h[unit] = z[o] * tanh(c[unit])
	}
}

func plainCellGradient(gates, before, after, dAbove, dLater, dAfter, gateSum, newGateSum, cellSum, newCellSum *float32, n int) {
	z, sum, newSum := unsafe.Slice(gates, 4*n), unsafe.Slice(gateSum, 4*n), unsafe.Slice(newGateSum, 4*n)
	for unit := range n {
		at := func(p *float32) *float32 { return moved(p, 4*unit) }
		i, f, g, o := gatePlaces(unit)
		squashed, dHidden := tanh(*at(after)), *at(dAbove)+*at(dLater)
		dCell := *at(dAfter) + dHidden*z[o]*(1-squashed*squashed)
		*at(newCellSum) = *at(cellSum) + dCell*z[f]
		z[i], z[g] = dCell*z[g]*z[i]*(1-z[i]), dCell*z[i]*(1-z[g]*z[g])
		z[f], z[o] = dCell**at(before)*z[f]*(1-z[f]), dHidden*squashed*z[o]*(1-z[o])
		for _, k := range [...]int{i, f, g, o} {
			newSum[k] = sum[k] + z[k]
		}
	}
}

func plainAdam(weights, gradient, mean, variance *float32, n int, scale, beta1, beta2, keep, rate, epsilon float32) {
	const floor = 1e-30 // keeps the averages of an idle weight from turning denormal, which is slow
	w, m, v := unsafe.Slice(weights, n), unsafe.Slice(mean, n), unsafe.Slice(variance, n)
	for i, g := range unsafe.Slice(gradient, n) {
		g *= scale
		m[i] = g + beta1*(m[i]-g) + floor
		v[i] = g*g + beta2*(v[i]-g*g) + floor
		w[i] = keep*w[i] - rate*m[i]/(float32(math.Sqrt(float64(v[i])))+epsilon)
	}
}

// plainSumExp replaces x by exp(x-shift), and adds it to a Block of sums.
func plainSumExp(sums, x *float32, n int, shift float32) {
	s, xs := unsafe.Slice(sums, Block), unsafe.Slice(x, n)
	for i := range xs {
		xs[i] = float32(math.Exp(float64(xs[i] - shift)))
		s[i%Block] += xs[i]
	}
}

// plainSumSquares adds to a Block of sums. Its n is a multiple of Group in the other tiers.
func plainSumSquares(sums, x *float32, n int) {
	s := unsafe.Slice(sums, Block)
	for i, v := range unsafe.Slice(x, n) {
		s[i%Block] += v * v
	}
}

func plainMultiply(dst, a, b *float32, n int) {
	to, by := unsafe.Slice(dst, n), unsafe.Slice(b, n)
	for i, x := range unsafe.Slice(a, n) {
		to[i] = x * by[i]
	}
}

func plainMix(x, y *float32, n int, a, b float32) {
	xs := unsafe.Slice(x, n)
	for i, v := range unsafe.Slice(y, n) {
		xs[i] = a*xs[i] + b*v
	}
}

// plainDot adds to a Block of sums.
func plainDot(sums, x, y *float32, n int) {
	s, ys := unsafe.Slice(sums, Block), unsafe.Slice(y, n)
	for i, v := range unsafe.Slice(x, n) {
		s[i%Block] += v * ys[i]
	}
}
