package lstm

import "github.com/wugsmith/wugsmith/internal/kernel"

// A linear is the product of all of a batch's inputs with one weight matrix, and its gradients.
type linear struct {
	*workspace
	input                   kernel.Left // row × inputs
	dInput, dWeights, dBias kernel.Matrix
}

func newLinear(w *workspace, outputs, inputs int) linear {
	return linear{
		workspace: w,
		input:     kernel.NewLeft(w.Rows, kernel.RoundUp(inputs, block)),
		dInput:    kernel.NewMatrix(w.Rows, inputs),
		dWeights:  matrixOf([]int{outputs, inputs}, kernel.Floats(outputs*inputs)),
		dBias:     kernel.RowVector(kernel.Floats(outputs)),
	}
}

// project sets output to input × the weights' transpose.
func (l *linear) project(output, input kernel.Matrix, w weights) {
	l.team.Split(output.Rows, func(_, lo, hi int) { l.input.Set(lo, 0, view(input, span{lo, hi}, span{0, w.inputs()})) })
	l.eachTile(span{0, output.Rows}, w.outputs(), w.inputs(), func(s *memberScratch, rows, cols span) {
		s.panel.Resize(w.inputs(), group)
		for col := cols.lo; col < cols.hi; col += group {
			w.packForward(s.panel, s.rows, col, group)
			kernel.Product(view(output, rows, span{col, col + group}), l.input.RowRange(rows.lo, rows.hi), s.panel)
		}
	})
}

// unproject finds the gradients from that of the output, which it needs both as a matrix and as an operand.
func (l *linear) unproject(dOutput kernel.Matrix, dOperand kernel.Left, input kernel.Matrix, w weights) {
	l.packBackward(w)
	l.eachTile(span{0, dOutput.Rows}, l.dInput.Cols, w.outputs(), func(_ *memberScratch, rows, cols span) {
		kernel.Product(view(l.dInput, rows, cols), dOperand.RowRange(rows.lo, rows.hi), l.packed.ColRange(cols.lo, cols.hi))
	})

	l.stack(dOutput.Rows, w, func(_ *memberScratch, rows span) kernel.Matrix { return view(input, rows, span{0, l.dInput.Cols}) })
	l.eachGroup(w.outputs(), func(s *memberScratch, col int) {
		l.weightGradient(s, l.dWeights, dOutput, w, col)
		clear(s.columnSums)
		kernel.AddRows(s.columnSums, dOutput.ColRange(col, col+group))
		for at := 0; at < group; at += block {
			first, count := w.rowsAt(col + at)
			copy(l.dBias.Data[first:first+count], s.columnSums[at:])
		}
	})
}

// packBackward makes w.packed the operand that takes the gradient of the outputs to that of the inputs.
func (w *workspace) packBackward(m weights) {
	w.packed.Resize(m.outputs(), m.Cols)
	w.eachGroup(m.outputs(), func(s *memberScratch, col int) {
		for at := col; at < col+group; at += block {
			w.packed.Set(at, m.read(s.rows, at, kernel.RoundUp(m.Cols, group)))
		}
	})
}

// stack makes w.stacked the inputs that the weights were applied to. It asks for a block of rows at a time.
func (w *workspace) stack(rows int, m weights, inputs func(*memberScratch, span) kernel.Matrix) {
	w.stacked.Resize(rows, m.Cols)
	w.team.Split(kernel.RoundUp(rows, block)/block, func(member, lo, hi int) {
		for row := lo * block; row < hi*block; row += block {
			w.stacked.Set(row, inputs(&w.members[member], span{row, min(row+block, rows)}))
		}
	})
}

// weightGradient fills in the gradient of one group of outputs, from the stacked inputs.
func (w *workspace) weightGradient(s *memberScratch, dWeights, dOutput kernel.Matrix, m weights, col int) {
	s.transposed.SetTransposed(dOutput.ColRange(col, col+group))
	// The product writes straight to the gradient, so that it goes on while the stores miss the cache.
	// It takes a few groups of inputs at a time, which stay in cache for all four blocks of outputs.
	whole := m.Cols / group * group
	for lo := 0; lo < m.Cols; {
		cols := span{lo, min(lo+4*group, whole)}
		if lo == whole {
			cols.hi = m.Cols
		}
		inputs := w.stacked.ColRange(lo, kernel.RoundUp(cols.hi, group))
		for at := 0; at < group; at += block {
			first, count := m.rowsAt(col + at)
			s.productInto(view(dWeights, span{first, first + count}, cols), s.transposed.RowRange(at, at+count), inputs)
		}
		lo = cols.hi
	}
	m.dropGradient(dWeights, col)
}

// productInto is kernel.Product for up to a block of rows, whose columns may also be less than one group.
func (s *memberScratch) productInto(dst kernel.Matrix, a kernel.Left, b kernel.Right) {
	if dst.Cols >= group {
		kernel.Product(dst, a, b)
		return
	}
	padded := view(s.rows, span{0, dst.Rows}, span{0, group})
	kernel.Product(padded, a, b)
	for i := range dst.Rows {
		copy(dst.Row(i), padded.Row(i))
	}
}
