package lstm

import "github.com/wugsmith/wugsmith/internal/kernel"

// A layer is the stage that runs one LSTM layer over a whole tree.
// Its inputs are the rows below, the input and recurrent weights, and their biases.
// Below the first layer there is a row only for each of the batch's letters.
type layer struct {
	linear
	cells      cells
	units      int
	drop       *dropout      // of the recurrent weights
	gates      kernel.Matrix // row × gates: activated by forward, and their gradient after backward
	output     kernel.Matrix // row × units: the hidden states
	start      kernel.Matrix // 2·streams × units: each stream's starting hidden and cell state
	dRecurrent kernel.Matrix
	dTwinBias  kernel.Matrix // equal to dBias, but a solver may change gradients in place
	byLetter   kernel.Matrix // letter × gates, on the first layer: the input product, and then its gradient
}

func newLayer(w *workspace, shape Shape, first bool, drop *dropout) *layer {
	units, inputs := shape.units(), shape.Width
	var byLetter kernel.Matrix
	if first {
		inputs, byLetter = shape.Embedding, kernel.NewMatrix(min(w.Rows, shape.Letters), 4*units)
	}
	l := &layer{
		linear: newLinear(w, 4*shape.Width, inputs), units: units, drop: drop, byLetter: byLetter,
		cells:      cells{bias: kernel.Floats(4 * units), past: kernel.NewLeft(w.Rows, units), before: make([][]float32, w.Rows)},
		gates:      kernel.NewMatrix(w.Rows, 4*units),
		output:     kernel.NewMatrix(w.Rows, units),
		start:      kernel.NewMatrix(2*w.Streams, units),
		dTwinBias:  kernel.RowVector(kernel.Floats(4 * shape.Width)),
		dRecurrent: matrixOf([]int{4 * shape.Width, shape.Width}, kernel.Floats(4*shape.Width*shape.Width)),
	}
	cellStates := kernel.NewMatrix(w.Rows, units)
	for row := range w.Rows {
		l.cells.hidden, l.cells.after = append(l.cells.hidden, l.output.Row(row)), append(l.cells.after, cellStates.Row(row))
	}
	return l
}

func (l *layer) weights(inputs []kernel.Matrix) (input, recurrent weights) {
	return weights{Matrix: inputs[1], gated: true}, weights{Matrix: inputs[2], gated: true, drop: l.drop}
}

func (l *layer) isFirst() bool { return l.byLetter.Data != nil }

// inputProduct returns the matrix that holds the input product, and each row's place in it.
func (l *layer) inputProduct() (kernel.Matrix, []int) {
	if l.isFirst() {
		return l.byLetter.RowRange(0, len(l.letters.tokens)), l.letters.places
	}
	return l.gates.RowRange(0, l.rows), l.ownRow
}

// parentState returns the state that a family starts from.
func (l *layer) parentState(family int) (hidden, cell []float32) {
	parent := l.parent[family]
	if family < l.level(0).hi {
		return l.start.Row(2 * parent), l.start.Row(2*parent + 1)
	}
	return l.cells.hidden[parent], l.cells.after[parent]
}

// keepLastLevel makes the states at the end of a window of running text the start of the next.
func (l *layer) keepLastLevel() {
	last := l.children(l.level(l.depth() - 1))
	for stream := range min(last.len(), l.Streams) {
		copy(l.start.Row(2*stream), l.cells.hidden[last.lo+stream])
		copy(l.start.Row(2*stream+1), l.cells.after[last.lo+stream])
	}
}

func (l *layer) forward(inputs []kernel.Matrix) kernel.Matrix {
	input, recurrent := l.weights(inputs)
	product, inputRow := l.inputProduct()
	l.project(product, inputs[0], input)

	l.packed.Resize(l.units, 4*l.units)
	l.eachGroup(4*l.units, func(s *memberScratch, col int) {
		recurrent.packForward(l.packed.ColRange(col, col+group), s.rows, col, group)
	})
	c := &l.cells
	c.firstChild, c.inputRow, c.recurrent = l.firstChild, inputRow, l.packed
	input.sumBiases(c.bias, inputs[3:]...)
	if !l.tree.Carried {
		clear(l.start.Data)
	}
	for f := range l.parent {
		var hidden []float32
		if hidden, c.before[f] = l.parentState(f); f < l.level(0).hi {
			c.past.Set(f, 0, kernel.RowVector(hidden[:l.units]))
		}
	}

	for depth := range l.depth() {
		level := l.level(depth)
		l.eachTile(level, 4*l.units, l.units, func(_ *memberScratch, families, cols span) {
			rows, units := l.children(families), span{cols.lo / 4, cols.hi / 4}
			// Every level uses the first rows of shared, which are still in cache.
			shared := view(l.shared, span{families.lo - level.lo, families.hi - level.lo}, cols)
			c.step(families, units, product.ColRange(cols.lo, cols.hi), shared, view(l.gates, rows, cols))
			for row := rows.lo; row < rows.hi; row++ {
				if l.hasChildren(row) {
					c.past.Set(l.heads[row], units.lo, kernel.RowVector(units.of(c.hidden[row])))
				}
			}
		})
	}
	return l.output
}

func (l *layer) backward(inputs []kernel.Matrix, dOutput kernel.Matrix) []kernel.Matrix {
	input, recurrent := l.weights(inputs)
	l.packBackward(recurrent)
	for depth := l.depth() - 1; depth >= 0; depth-- {
		cut := (depth+1)%l.Window == 0
		l.eachTile(l.level(depth), l.dPast.Cols, 4*l.units, func(_ *memberScratch, families, cols span) {
			l.stepBack(families, cols, dOutput, cut)
		})
	}

	dShared := l.shared.RowRange(0, len(l.parent))
	l.stack(dShared.Rows, recurrent, func(s *memberScratch, families span) kernel.Matrix {
		parents := view(s.rows, span{0, families.len()}, span{0, l.output.Cols})
		for i := range parents.Rows {
			hidden, _ := l.parentState(families.lo + i)
			copy(parents.Row(i), hidden)
		}
		return parents
	})
	l.eachGroup(4*l.units, func(s *memberScratch, col int) { l.weightGradient(s, l.dRecurrent, dShared, recurrent, col) })

	dProduct, _ := l.inputProduct()
	if l.isFirst() {
		l.sumByLetter(dProduct)
	}
	l.unproject(dProduct, l.dGates, inputs[0], input)
	copy(l.dTwinBias.Data, l.dBias.Data)
	return []kernel.Matrix{l.dInput, l.dWeights, l.dRecurrent, l.dBias, l.dTwinBias}
}

// stepBack undoes [cells.step] for some families and whole groups of units.
// Where the tree is cut, no gradient comes from the level after.
func (l *layer) stepBack(families, groups span, dOutput kernel.Matrix, cut bool) {
	rows, units := l.children(families), span{groups.lo, min(groups.hi, l.units)}
	cols := units.times(4)
	if later := (span{l.heads[rows.lo], l.heads[rows.hi]}); !cut {
		kernel.Product(view(l.dPast, later, groups), l.dShared.RowRange(later.lo, later.hi), l.packed.ColRange(groups.lo, groups.hi))
	}
	for f := families.lo; f < families.hi; f++ {
		siblings := kernel.CellGradient{Gates: l.zeros, Cell: l.zeros}
		parent := kernel.CellGradient{Gates: cols.of(l.shared.Row(f)), Cell: units.of(l.dBefore.Row(f))}
		for row := l.firstChild[f]; row < l.firstChild[f+1]; row++ {
			dLater, dAfter := l.zeros, l.zeros
			if l.hasChildren(row) && !cut {
				dLater, dAfter = units.of(l.dPast.Row(l.heads[row])), units.of(l.dBefore.Row(l.heads[row]))
			}
			kernel.CellBackward(cols.of(l.gates.Row(row)), units.of(l.cells.before[f]), units.of(l.cells.after[row]),
				units.of(dOutput.Row(row)), dLater, dAfter, siblings, parent)
			siblings = parent
		}
	}
	l.dShared.Set(families.lo, cols.lo, view(l.shared, families, cols))
	if !l.isFirst() {
		l.dGates.Set(rows.lo, cols.lo, view(l.gates, rows, cols))
	}
}

// sumByLetter adds up the gates' gradients of the rows that share a letter.
func (l *layer) sumByLetter(sums kernel.Matrix) {
	l.team.Split(sums.Cols/group, func(_, lo, hi int) {
		cols := span{lo, hi}.times(group)
		for letter := range sums.Rows {
			clear(cols.of(sums.Row(letter)))
		}
		for row, letter := range l.letters.places {
			kernel.AddRows(cols.of(sums.Row(letter)), kernel.RowVector(cols.of(l.gates.Row(row))))
		}
		l.dGates.Set(0, cols.lo, sums.ColRange(cols.lo, cols.hi))
	})
}
