package tsne

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/wugsmith/wugsmith/internal/kernel"
	"github.com/wugsmith/wugsmith/internal/parallel"
)

// A link leads to a neighbour. Its value is the squared distance at first, and the strength of the pull later.
type link struct {
	to    int32
	value float32
}

func byValue(a, b link) int { return cmp.Or(cmp.Compare(a.value, b.value), cmp.Compare(a.to, b.to)) }

// centred returns the vectors less their mean, one a row.
func centred(vectors [][]float32) kernel.Matrix {
	mean := make([]float32, len(vectors[0]))
	for _, vector := range vectors {
		for j, x := range vector {
			mean[j] += x / float32(len(vectors))
		}
	}
	data := kernel.NewMatrix(len(vectors), len(mean))
	for i, vector := range vectors {
		for j, x := range vector {
			data.Row(i)[j] = x - mean[j]
		}
	}
	return data
}

// nearest links each row to the k nearest others. It compares every pair, since in hundreds of dimensions
// a matrix product is faster than a search tree.
func nearest(ctx context.Context, team *parallel.Team, data kernel.Matrix, k int) [][]link {
	const stripe = 48 // rows of one product
	n := data.Rows
	var all kernel.Right
	all.Resize(data.Cols, n)
	block, lengths := kernel.NewMatrix(kernel.Block, data.Cols), make([]float32, n)
	var lanes kernel.Lanes
	for i := range n {
		lengths[i] = kernel.SumSquares(data.Row(i), &lanes)
		copy(block.Row(i%kernel.Block), data.Row(i))
		if i%kernel.Block == kernel.Block-1 || i == n-1 {
			all.SetTransposed(i-i%kernel.Block, block)
		}
	}

	links := make([][]link, n)
	team.Split(n, func(_, lo, hi int) {
		left, dots := kernel.NewLeft(stripe, data.Cols), kernel.NewMatrix(stripe, n)
		var lanes kernel.Lanes
		var best []link
		for ; lo < hi && ctx.Err() == nil; lo += stripe {
			rows := min(stripe, hi-lo)
			left.Set(0, 0, data.RowRange(lo, lo+rows))
			kernel.Product(dots.RowRange(0, rows), left.RowRange(0, rows), all)
			for i := lo; i < lo+rows; i++ {
				best = shortest(best[:0], i, dots.Row(i - lo)[:n], lengths, k)
				for j, l := range best { // the product may have been rounded coarsely
					best[j].value = lengths[i] + lengths[l.to] - 2*kernel.Dot(data.Row(i), data.Row(int(l.to)), &lanes)
				}
				links[i] = slices.Clone(best)
			}
		}
	})
	return links
}

// shortest appends the k rows nearest to one, given its dot product with each row and their squared lengths.
func shortest(best []link, self int, dots, lengths []float32, k int) []link {
	bar := float32(math.Inf(1))
	for j, dot := range dots {
		if distance := lengths[j] - 2*dot; distance < bar && j != self { // less the row's own length
			if best = append(best, link{int32(j), distance}); len(best) == 2*k {
				slices.SortFunc(best, byValue)
				best, bar = best[:k], best[k-1].value
			}
		}
	}
	slices.SortFunc(best, byValue)
	return best[:min(k, len(best))]
}

// calibrate turns squared distances into the chances of a Gaussian, whose width it seeks to fit the perplexity.
func calibrate(links []link) {
	if len(links) == 0 {
		return
	}
	wanted := math.Log(min(perplexity, max(1, float64(len(links))/3)))
	closest := slices.MinFunc(links, byValue).value
	var weights [3 * perplexity]float64
	var sum float64
	low, high := -40.0, 40.0 // bounds on the logarithm of the precision
	for range 24 {
		middle, spread := (low+high)/2, 0.0
		precision := math.Exp(middle)
		sum = 0
		for j, l := range links {
			x := precision * float64(l.value-closest)
			weights[j] = math.Exp(-min(x, 50))
			sum, spread = sum+weights[j], spread+x*weights[j]
		}
		if entropy := math.Log(sum) + spread/sum; entropy > wanted {
			low = middle
		} else {
			high = middle
		}
	}
	for j := range links {
		links[j].value = float32(weights[j] / sum)
	}
}

// symmetrise makes every link run both ways, with values that add up to 1 over all of them.
func symmetrise(links [][]link) [][]link {
	both := make([][]link, len(links))
	for i, row := range links {
		for _, l := range row {
			share := l.value / float32(2*len(links))
			both[i] = append(both[i], link{l.to, share})
			both[l.to] = append(both[l.to], link{int32(i), share})
		}
	}
	for i, row := range both {
		slices.SortFunc(row, func(a, b link) int { return cmp.Compare(a.to, b.to) })
		both[i] = row[:0]
		for _, l := range row {
			if last := len(both[i]) - 1; last >= 0 && both[i][last].to == l.to {
				both[i][last].value += l.value
			} else {
				both[i] = append(both[i], l)
			}
		}
	}
	return both
}
