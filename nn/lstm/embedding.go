package lstm

import "github.com/wugsmith/wugsmith/internal/kernel"

// An embedding is the stage that looks up each row's token. Its input is the table.
type embedding struct {
	*workspace
	output, dTable kernel.Matrix
}

func newEmbedding(w *workspace, shape Shape) *embedding {
	dTable := matrixOf([]int{shape.Letters, shape.Embedding}, kernel.Floats(shape.Letters*shape.Embedding))
	return &embedding{w, kernel.NewMatrix(w.Rows, shape.Embedding), dTable}
}

func (e *embedding) forward(inputs []kernel.Matrix) kernel.Matrix {
	e.eachRow(func(_ *memberScratch, row int) { copy(e.output.Row(row), inputs[0].Row(int(e.tree.Rows[row].Token))) })
	return e.output
}

func (e *embedding) backward(_ []kernel.Matrix, dOutput kernel.Matrix) []kernel.Matrix {
	clear(e.dTable.Data)
	for row, r := range e.tree.Rows {
		sum := e.dTable.Row(int(r.Token))
		for i, d := range dOutput.Row(row)[:len(sum)] {
			sum[i] += d
		}
	}
	return []kernel.Matrix{e.dTable}
}
