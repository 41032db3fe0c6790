package lstm

import "github.com/wugsmith/wugsmith/internal/kernel"

// A crossEntropy is the stage that predicts each row's next token, and sums -ln p over the targets.
// Its inputs are the top layer's rows, the output weights and their bias.
type crossEntropy struct {
	linear
	bias     []float32
	logits   kernel.Matrix // row × letters: left in proportion to the probabilities, and then their gradient
	dLogits  kernel.Left
	logProbs kernel.Matrix // row × letters
	totals   []float32     // of each row of logits
	losses   []float32     // of each row
}

func newCrossEntropy(w *workspace, shape Shape) *crossEntropy {
	logits := kernel.NewMatrix(w.Rows, shape.Letters)
	return &crossEntropy{
		linear: newLinear(w, shape.Letters, shape.Width),
		bias:   kernel.Floats(logits.Cols), logits: logits, dLogits: kernel.NewLeft(w.Rows, logits.Cols),
		logProbs: kernel.NewMatrix(w.Rows, shape.Letters).ColRange(0, shape.Letters),
		totals:   make([]float32, w.Rows), losses: make([]float32, w.Rows),
	}
}

func (c *crossEntropy) forward(inputs []kernel.Matrix) kernel.Matrix {
	output := weights{Matrix: inputs[1]}
	c.project(c.logits.RowRange(0, c.rows), inputs[0], output)
	bias := kernel.RowVector(output.sumBiases(c.bias, inputs[2]))
	c.eachRow(func(s *memberScratch, row int) {
		logits, logProbs, r := c.logits.Row(row), c.logProbs.Row(row), c.tree.Rows[row]
		kernel.AddRows(logits, bias)
		c.totals[row] = kernel.LogSoftmax(logProbs, logits, &s.sums)
		var loss float32
		for _, target := range c.tree.Targets[r.From:r.To] {
			loss -= target.Count * logProbs[target.Token]
		}
		c.losses[row] = loss
	})
	var sum float64
	for _, loss := range c.losses[:c.rows] {
		sum += float64(loss)
	}
	return kernel.RowVector([]float32{float32(sum)})
}

func (c *crossEntropy) backward(inputs []kernel.Matrix, dLoss kernel.Matrix) []kernel.Matrix {
	c.eachRow(func(_ *memberScratch, row int) {
		d, r := c.logits.Row(row), c.tree.Rows[row]
		targets := c.tree.Targets[r.From:r.To]
		var count float32
		for _, target := range targets {
			count += target.Count
		}
		scale := dLoss.Data[0] * count / c.totals[row]
		for i := range d[:c.logProbs.Cols] {
			d[i] *= scale
		}
		for _, target := range targets {
			d[target.Token] -= dLoss.Data[0] * target.Count
		}
		c.dLogits.Set(row, 0, kernel.RowVector(d))
	})
	c.unproject(c.logits.RowRange(0, c.rows), c.dLogits, inputs[0], weights{Matrix: inputs[1]})
	return []kernel.Matrix{c.dInput, c.dWeights, c.dBias}
}
