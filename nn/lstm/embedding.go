package lstm

import "github.com/wugsmith/wugsmith/internal/kernel"

// An embedding is the stage that looks up each of the batch's letters. Its input is the table.
type embedding struct {
	*workspace
	output, dTable kernel.Matrix
}

func newEmbedding(w *workspace, shape Shape) *embedding {
	dTable := matrixOf([]int{shape.Letters, shape.Embedding}, kernel.Floats(shape.Letters*shape.Embedding))
	return &embedding{w, kernel.NewMatrix(min(w.Rows, shape.Letters), shape.Embedding), dTable}
}

func (e *embedding) forward(inputs []kernel.Matrix) kernel.Matrix {
	for row, token := range e.letters.tokens {
		copy(e.output.Row(row), inputs[0].Row(int(token)))
	}
	return e.output
}

func (e *embedding) backward(_ []kernel.Matrix, dOutput kernel.Matrix) []kernel.Matrix {
	clear(e.dTable.Data)
	for row, token := range e.letters.tokens {
		copy(e.dTable.Row(int(token)), dOutput.Row(row))
	}
	return []kernel.Matrix{e.dTable}
}
