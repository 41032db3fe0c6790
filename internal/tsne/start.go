package tsne

import (
	"math"

	"github.com/wugsmith/wugsmith/internal/kernel"
)

// principal returns the rows' first two principal components, shrunk to a speck.
// Starting from them keeps the broad arrangement of the clusters.
func principal(data kernel.Matrix) []Point {
	const rounds, speck = 20, 1e-4
	var lanes kernel.Lanes
	var axes [2][]float32
	for a := range axes {
		axis := kernel.Floats(data.Cols)
		for j := range axis {
			axis[j] = float32(math.Sin(float64((j + 1) * (j + a + 1)))) // any start without a pattern will do
		}
		for range rounds { // power iteration
			next := kernel.Floats(data.Cols)
			for i := range data.Rows {
				kernel.Mix(next, data.Row(i), 1, kernel.Dot(data.Row(i), axis, &lanes))
			}
			if a == 1 {
				kernel.Mix(next, axes[0], 1, -kernel.Dot(next, axes[0], &lanes))
			}
			kernel.Mix(axis, next, 0, inverseRoot(kernel.SumSquares(next, &lanes)))
		}
		axes[a] = axis
	}
	points := make([]Point, data.Rows)
	var variance float32
	for i := range points {
		points[i] = Point{kernel.Dot(data.Row(i), axes[0], &lanes), kernel.Dot(data.Row(i), axes[1], &lanes)}
		variance += points[i].X * points[i].X / float32(len(points))
	}
	scale := speck * inverseRoot(variance)
	for i, p := range points {
		points[i] = Point{scale * p.X, scale * p.Y}
	}
	return points
}

// inverseRoot takes 0 to 0, for vectors that are all alike.
func inverseRoot(x float32) float32 {
	if x == 0 {
		return 0
	}
	return float32(1 / math.Sqrt(float64(x)))
}
