package lstm

import (
	"github.com/wugsmith/wugsmith/internal/kernel"
	"github.com/wugsmith/wugsmith/lm"
)

const (
	block = kernel.Block
	group = kernel.Group
)

// weights is a checkpoint's matrix of outputs × inputs, and the way between it and the operands of products.
// The columns of a product are its outputs, padded to whole groups and, for gates, in the kernels' order.
type weights struct {
	kernel.Matrix
	gated bool
	drop  *dropout // nil keeps every weight
}

func matrixOf(shape []int, data []float32) kernel.Matrix {
	if len(shape) < 2 {
		return kernel.RowVector(data)
	}
	return kernel.Matrix{Data: data, Rows: shape[0], Cols: shape[1], Stride: shape[1]}
}

func matrixNamed(tensors lm.Tensors, name string) kernel.Matrix {
	return matrixOf(tensors[name].Shape, tensors[name].Floats)
}

// inputs and outputs are the padded sizes.
func (w weights) inputs() int  { return kernel.RoundUp(w.Cols, block) }
func (w weights) outputs() int { return kernel.RoundUp(w.Rows, group) }

// rowsAt returns the rows behind the block of columns that starts at col. Padding has none.
func (w weights) rowsAt(col int) (first, count int) {
	if !w.gated {
		return min(col, w.Rows), max(0, min(block, w.Rows-col))
	}
	width, gate, unit := w.Rows/4, col%group/block, col/group*block
	return gate*width + unit, min(block, width-unit)
}

// gather copies the rows behind a block of columns into scratch, padded with zeros to the given width.
func (w weights) gather(scratch kernel.Matrix, col, width int) kernel.Matrix {
	rows := scratch.RowRange(0, block).ColRange(0, width)
	first, count := w.rowsAt(col)
	for i := range count {
		w.drop.apply(rows.Row(i)[:w.Cols], w.Row(first+i), first+i)
		clear(rows.Row(i)[w.Cols:])
	}
	for i := count; i < block; i++ {
		clear(rows.Row(i))
	}
	return rows
}

// read is gather for a caller that only reads, and spares the copy where it can.
func (w weights) read(scratch kernel.Matrix, col, width int) kernel.Matrix {
	if first, count := w.rowsAt(col); w.drop == nil && count == block && width == w.Cols {
		return w.RowRange(first, first+block)
	}
	return w.gather(scratch, col, width)
}

// dropGradient zeroes the gradient of the dropped weights behind a group of columns.
func (w weights) dropGradient(gradient kernel.Matrix, col int) {
	for at := col; at < col+group && w.drop != nil; at += block {
		first, count := w.rowsAt(at)
		for row := first; row < first+count; row++ {
			w.drop.apply(gradient.Row(row), gradient.Row(row), row)
		}
	}
}

// packForward fills dst, which is inputs × some columns, with the outputs from col on.
func (w weights) packForward(dst kernel.Right, scratch kernel.Matrix, col, cols int) {
	for at := 0; at < cols; at += block {
		dst.SetTransposed(at, w.gather(scratch, col+at, w.inputs()))
	}
}

// packed returns all the weights as the operand of a forward product.
func (w weights) packed() (r kernel.Right) {
	r.Resize(w.inputs(), w.outputs())
	w.packForward(r, kernel.NewMatrix(block, w.Cols), 0, w.outputs())
	return r
}

// sumBiases sets dst, in the order of the product's columns, to the sum of the biases.
func (w weights) sumBiases(dst []float32, biases ...kernel.Matrix) []float32 {
	clear(dst)
	for col := 0; col < len(dst); col += block {
		first, count := w.rowsAt(col)
		for _, bias := range biases {
			for i, b := range bias.Data[first : first+count] {
				dst[col+i] += b
			}
		}
	}
	return dst
}
