// Package kernel holds the network's arithmetic: matrix products, gates and the optimiser's update.
//
// Each kernel exists in plain Go and in generated assembly for several tiers of processor. The best tier that the
// processor has is used, unless WUGSMITH_KERNEL names another. Kernels run on the calling goroutine, and
// a result never depends on how a job was cut into calls. They panic on shapes that do not fit.
package kernel

import (
	"fmt"
	"os"
	"strings"
)

//go:generate go run ./gen

const (
	// Block is how many numbers the vector kernels take at a time.
	Block = 16
	// Group is how many columns a product makes at a time: one Block of each of the four gates.
	Group = 4 * Block

	tileRows = 6
)

// A tier is one set of kernels. They take strides in bytes, and n is a positive multiple of Block.
type tier struct {
	name    string
	panel   int // columns of one tile
	perWord int // numbers in 32 bits of a product's operand: 1 float32, or 2 bfloat16

	tile         [tileRows + 1]func(c *float32, cStride int, a *float32, aStride, aStep int, b, ahead *float32, steps, accumulate int)
	narrow, add  func(dst *float32, dstStride int, src *float32, srcStride, rows, n int)
	interleave   func(dst *float32, dstStride int, even *float32, evenStride int, odd *float32, oddStride, rows, n int)
	transpose    func(dst *float32, dstStride int, src *float32, srcStride, n int)
	cell         func(gates, input, recurrent, bias, before, after, hidden *float32, n int)
	cellGradient func(gates, before, after, dAbove, dLater, dAfter, gateSum, newGateSum, cellSum, newCellSum *float32, n int)
	adam         func(weights, gradient, mean, variance *float32, n int, scale, beta1, beta2, keep, rate, epsilon float32)
	sumExp       func(sums, x *float32, n int, shift float32)
	sumSquares   func(sums, x *float32, n int)
	mix          func(x, y *float32, n int, a, b float32)
	dot          func(sums, x, y *float32, n int)
	multiply     func(dst, a, b *float32, n int)
}

var (
	plain     = plainTier()
	available = append(vectorTiers(), plain) // best first
	active    = available[0]
	errChoice error
)

func init() {
	if name := os.Getenv("WUGSMITH_KERNEL"); name != "" {
		errChoice = Use(name)
	}
}

// Err reports whether WUGSMITH_KERNEL names a tier that cannot be had.
func Err() error { return errChoice }

// Tier names the kernels in use.
func Tier() string { return active.name }

// Tiers names the tiers that this processor can run, best first.
func Tiers() []string {
	var names []string
	for _, t := range available {
		names = append(names, t.name)
	}
	return names
}

// Use switches tiers, for tests. Operands made before it cannot be used after it.
func Use(name string) error {
	for _, t := range available {
		if t.name == name {
			active = t
			return nil
		}
	}
	return fmt.Errorf("WUGSMITH_KERNEL is %q, and this processor has %s; pick one or unset it", name, strings.Join(Tiers(), ", "))
}
