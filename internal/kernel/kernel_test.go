package kernel

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func eachTier(t *testing.T, test func(t *testing.T)) {
	defer func(was *tier) { active = was }(active)
	for _, active = range available {
		t.Run(active.name, test)
	}
}

func random(rng *rand.Rand, n int, scale float64) []float32 {
	x := make([]float32, n)
	for i := range x {
		x[i] = float32(rng.NormFloat64() * scale)
	}
	return x
}

// Small whole numbers are exact in bfloat16, so every tier must get their products exactly.
func wholeMatrix(rng *rand.Rand, rows, cols int) Matrix {
	m := Matrix{make([]float32, rows*(cols+3)), rows, cols, cols + 3}
	for i := range m.Data {
		m.Data[i] = float32(rng.IntN(17) - 8)
	}
	return m
}

func transposed(m Matrix) Matrix {
	out := Matrix{make([]float32, m.Rows*m.Cols), m.Cols, m.Rows, m.Rows}
	for i := range m.Rows {
		for j, x := range m.Row(i) {
			out.Row(j)[i] = x
		}
	}
	return out
}

func checkProduct(t *testing.T, a, b Matrix, left Left, right Right) {
	t.Helper()
	const guard = 12345
	frame := Matrix{slices.Repeat([]float32{guard}, (a.Rows+2)*(b.Cols+2)), a.Rows + 2, b.Cols + 2, b.Cols + 2}
	Product(frame.RowRange(1, a.Rows+1).ColRange(1, b.Cols+1), left, right)
	for i := range frame.Rows {
		for j, got := range frame.Row(i) {
			want := float32(guard)
			if i > 0 && i <= a.Rows && j > 0 && j <= b.Cols {
				want = 0
				for k := range a.Cols {
					want += a.Row(i - 1)[k] * b.Row(k)[j-1]
				}
			}
			if got != want {
				t.Fatalf("%d×%d×%d: element %d,%d is %v, want %v", a.Rows, a.Cols, b.Cols, i-1, j-1, got, want)
			}
		}
	}
}

func TestProduct(t *testing.T) {
	eachTier(t, func(t *testing.T) {
		rng := rand.New(rand.NewPCG(1, 2))
		for rows := 1; rows <= 14; rows++ {
			depth, cols := []int{16, 48, 1072}[rows%3], []int{64, 192}[rows%2]
			a, b := wholeMatrix(rng, rows, depth), wholeMatrix(rng, depth, cols)
			left := NewLeft(rows, depth)
			left.Set(0, 0, a.ColRange(0, Block))
			if depth > Block {
				left.Set(0, Block, a.ColRange(Block, depth))
			}
			var direct, turned Right
			direct.Resize(depth, cols)
			direct.Set(0, b.RowRange(0, 6))
			direct.Set(6, b.RowRange(6, depth))
			checkProduct(t, a, b, left, direct)

			turned.Resize(depth, cols)
			for col, bt := 0, transposed(b); col < cols; col += Block {
				turned.SetTransposed(col, bt.RowRange(col, col+Block))
			}
			checkProduct(t, a, b.ColRange(cols-Group, cols), left, turned.ColRange(cols-Group, cols))
		}
	})
}

func TestProductOverRows(t *testing.T) {
	eachTier(t, func(t *testing.T) {
		rng := rand.New(rand.NewPCG(3, 4))
		left := NewTransposed(1031)
		var right Right
		for _, depth := range []int{1031, 1, 2, 7, 0} {
			a, b := wholeMatrix(rng, depth, Group), wholeMatrix(rng, depth, 128)
			left.SetTransposed(a)
			right.Resize(depth, b.Cols)
			right.Set(0, b)
			checkProduct(t, transposed(a), b, left, right)
		}
	})
}

func TestVectorKernelsMatchPlainGo(t *testing.T) {
	const n = 48
	kernels := map[string]func(x [][]float32){
		"cell": func(x [][]float32) { Cell(x[0], x[6], x[1], x[2], x[3], x[4], x[5][:n]) },
		"cell backward": func(x [][]float32) {
			Cell(x[0], x[0], x[6], x[7], x[1], x[2], x[8][:n])
			CellBackward(x[0], x[1], x[2][:n], x[3], x[4], x[5], CellGradient{x[6], x[7]}, CellGradient{x[8], x[7]})
		},
		"multiply": func(x [][]float32) { Multiply(x[0][:n+5], x[1], x[2]) },
		"mix":      func(x [][]float32) { Mix(x[0][:n+5], x[1], 0.3, -2) },
		"dot":      func(x [][]float32) { x[0][0] = Dot(x[1][:n], x[2], new(Lanes)) },
		"exp":      func(x [][]float32) { Exp(x[1][:n-5], new(Lanes)) },
		"add rows": func(x [][]float32) { AddRows(x[0], Matrix{x[1], 3, n, n + 7}) },
		"squares":  func(x [][]float32) { x[0][0] = SumSquares(x[1][:3*n+5], new(Lanes)) },
		"softmax":  func(x [][]float32) { x[0][0] = LogSoftmax(x[1][:n-5], x[2], new(Lanes)) },
		"adam": func(x [][]float32) {
			Multiply(x[3], x[3], x[3])
			AdamStep{0.5, 0.9, 0.99, 0.98, 0.1, 1e-3}.Apply(x[0][:n+5], x[1], x[2], x[3])
		},
	}
	eachTier(t, func(t *testing.T) {
		tested := active
		for name, kernel := range kernels {
			for _, scale := range []float64{0.01, 1, 6} {
				run := func(with *tier) []float32 {
					rng := rand.New(rand.NewPCG(5, 6))
					x := make([][]float32, 9)
					for i := range x {
						x[i] = random(rng, 4*n+Block, scale) // the end is a guard
					}
					active = with
					kernel(x)
					return slices.Concat(x...)
				}
				want, got := run(plain), run(tested)
				for i := range want {
					if !(math.Abs(float64(got[i]-want[i])) <= 1e-5*(1+scale*scale+math.Abs(float64(want[i])))) {
						t.Fatalf("%s at scale %v: element %d is %v, want %v", name, scale, i, got[i], want[i])
					}
				}
			}
		}
	})
}

func TestSoftmaxSurvivesLargeGaps(t *testing.T) {
	eachTier(t, func(t *testing.T) {
		logits, logProbs := make([]float32, Block), make([]float32, 3)
		copy(logits, []float32{-300, 500, 100})
		LogSoftmax(logProbs, logits, new(Lanes))
		for i, want := range []float32{-800, 0, -400} {
			if !(math.Abs(float64(logProbs[i]-want)) < 1e-4) {
				t.Errorf("got %v", logProbs)
			}
		}
	})
}

func TestUnknownTier(t *testing.T) {
	if err := Use("sse9"); err == nil {
		t.Error("an unknown tier was accepted")
	}
}

func BenchmarkProduct(b *testing.B) {
	defer func(was *tier) { active = was }(active)
	for _, active = range available {
		for _, s := range [][3]int{{48, 128, 512}, {192, 256, 1024}, {48, 1024, 4096}, {570, 4096, 1024}} {
			b.Run(fmt.Sprintf("%s/%dx%dx%d", active.name, s[0], s[1], s[2]), func(b *testing.B) {
				rng := rand.New(rand.NewPCG(1, 2))
				c, left := NewMatrix(s[0], s[2]), NewLeft(s[0], s[1])
				var right Right
				right.Resize(s[1], s[2])
				left.Set(0, 0, wholeMatrix(rng, s[0], s[1]))
				right.Set(0, wholeMatrix(rng, s[1], s[2]))
				for b.Loop() {
					Product(c, left, right)
				}
				b.ReportMetric(2*float64(s[0]*s[1]*s[2])*float64(b.N)/float64(b.Elapsed().Nanoseconds()), "GFLOP/s")
			})
		}
	}
}
