package lstm

import "github.com/wugsmith/wugsmith/internal/kernel"

// An embedding is the stage that looks up each of the batch's letters. Its input is the table.
type embedding struct {
	*workspace
	drop           *dropout
	output, dTable kernel.Matrix
}

func newEmbedding(w *workspace, shape Shape, drop *dropout) *embedding {
	dTable := matrixOf([]int{shape.Letters, shape.Embedding}, kernel.Floats(shape.Letters*shape.Embedding))
	return &embedding{w, drop, kernel.NewMatrix(min(w.Rows, shape.Letters), shape.Embedding), dTable}
}

func (e *embedding) forward(inputs []kernel.Matrix) kernel.Matrix {
	for row, token := range e.letters.tokens {
		e.drop.apply(e.output.Row(row)[:e.dTable.Cols], inputs[0].Row(int(token)), row)
	}
	return e.output
}

func (e *embedding) backward(_ []kernel.Matrix, dOutput kernel.Matrix) []kernel.Matrix {
	clear(e.dTable.Data)
	for row, token := range e.letters.tokens {
		e.drop.apply(e.dTable.Row(int(token)), dOutput.Row(row)[:e.dTable.Cols], row)
	}
	return []kernel.Matrix{e.dTable}
}
