package kernel

import "unsafe"

// A Matrix is a row-major view of float32s.
type Matrix struct {
	Data               []float32
	Rows, Cols, Stride int
}

// RoundUp returns the least multiple of unit that is at least n.
func RoundUp(n, unit int) int { return (n + unit - 1) / unit * unit }

// Floats returns n zeros that start on a cache line.
func Floats(n int) []float32 {
	data := sparseFloats(n)
	adviseHugePages(data)
	return data
}

// sparseFloats is Floats for rows of which many may never be used. Without huge pages, those take no memory.
func sparseFloats(n int) []float32 {
	data := make([]float32, n+Block)
	skip := int(-uintptr(unsafe.Pointer(&data[0])) % (4 * Block) / 4)
	return data[skip : skip+n : skip+n]
}

// NewMatrix returns a matrix of zeros, with its columns rounded up to whole groups.
func NewMatrix(rows, cols int) Matrix {
	cols = RoundUp(cols, Group)
	stride := spread(cols)
	return Matrix{sparseFloats(rows * stride), rows, cols, stride}
}

// spread returns a stride that is an odd number of cache lines, so that a column's rows fall in different cache sets.
func spread(words int) int { return RoundUp(words, Block) | Block }

// Row returns row i.
func (m Matrix) Row(i int) []float32 { return m.Data[i*m.Stride:][:m.Cols] }

// RowRange returns a view of the rows from lo up to hi.
func (m Matrix) RowRange(lo, hi int) Matrix {
	if lo == hi {
		return Matrix{Cols: m.Cols, Stride: m.Stride}
	}
	return Matrix{m.Data[lo*m.Stride : (hi-1)*m.Stride+m.Cols], hi - lo, m.Cols, m.Stride}
}

// ColRange returns a view of the columns from lo up to hi.
func (m Matrix) ColRange(lo, hi int) Matrix {
	fits(hi <= m.Cols)
	return Matrix{m.Data[min(lo, len(m.Data)):], m.Rows, hi - lo, m.Stride}
}

// RowVector views a slice as a matrix of one row.
func RowVector(row []float32) Matrix { return Matrix{row, 1, len(row), len(row)} }

// start returns the first element, having checked that the last is there too.
func (m Matrix) start() *float32 { return first(m.Data, (m.Rows-1)*m.Stride+m.Cols) }

// first returns the start of a slice that a kernel will take n elements of.
func first(x []float32, n int) *float32 {
	_ = x[n-1]
	return &x[0]
}

func fits(ok bool) {
	if !ok {
		panic("kernel: shapes do not fit")
	}
}
