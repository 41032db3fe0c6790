package kernel

// A row of gates holds a Group for each Block of units: a Block each of i, f, g and o.

// Cell advances a run of LSTM units, whole blocks of them. It activates the sum of the two products and the bias
// into gates, which may be input's memory, and from the cell state before writes the one after and the hidden state.
func Cell(gates, input, recurrent, bias, before, after, hidden []float32) {
	n := len(hidden)
	fits(n%Block == 0)
	active.cell(first(gates, 4*n), first(input, 4*n), first(recurrent, 4*n), first(bias, 4*n),
		first(before, n), first(after, n), &hidden[0], n)
}

// A CellGradient is the gradient of a state: of its cell, and of the recurrent product that its children share.
type CellGradient struct{ Gates, Cell []float32 }

// CellBackward undoes [Cell], and replaces the gates by their gradient. The hidden state's gradient comes in two
// parts, from the layer above and from later letters; dAfter is the cell state's. It sets parent to siblings,
// which may be the same memory, plus this row's share.
func CellBackward(gates, before, after, dAbove, dLater, dAfter []float32, siblings, parent CellGradient) {
	n := len(after)
	fits(n%Block == 0)
	active.cellGradient(first(gates, 4*n), first(before, n), &after[0], first(dAbove, n), first(dLater, n), first(dAfter, n),
		first(siblings.Gates, 4*n), first(parent.Gates, 4*n), first(siblings.Cell, n), first(parent.Cell, n), n)
}
