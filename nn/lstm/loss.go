package lstm

import (
	"github.com/wugsmith/wugsmith/internal/kernel"
	"github.com/wugsmith/wugsmith/lm"
)

// A crossEntropy is the stage that predicts each row's next token, and sums -ln p over the targets.
// Its inputs are the top layer's rows, the output weights and their bias.
// With a teacher, a share of each row's count goes to the teacher's prediction instead.
type crossEntropy struct {
	linear
	bias     []float32
	logits   kernel.Matrix // row × letters: left in proportion to the probabilities, and then their gradient
	dLogits  kernel.Left
	logProbs kernel.Matrix // row × letters
	totals   []float32     // of each row of logits
	losses   []rowLoss
	teacher  *teacher // may be nil
	dataLoss float64
}

type rowLoss struct{ count, data, taught float32 }

func newCrossEntropy(w *workspace, shape Shape, teacher *teacher) *crossEntropy {
	logits := kernel.NewMatrix(w.Rows, shape.Letters)
	return &crossEntropy{
		linear: newLinear(w, shape.Letters, shape.Width),
		bias:   kernel.Floats(logits.Cols), logits: logits, dLogits: kernel.NewLeft(w.Rows, logits.Cols),
		logProbs: kernel.NewMatrix(w.Rows, shape.Letters).ColRange(0, shape.Letters),
		totals:   make([]float32, w.Rows), losses: make([]rowLoss, w.Rows), teacher: teacher,
	}
}

func (c *crossEntropy) forward(inputs []kernel.Matrix) kernel.Matrix {
	output := weights{Matrix: inputs[1]}
	c.project(c.logits.RowRange(0, c.rows), inputs[0], output)
	bias := kernel.RowVector(output.sumBiases(c.bias, inputs[2]))
	c.teacher.predict(c.tree)
	c.eachRow(func(s *memberScratch, row int) {
		logits, logProbs := c.logits.Row(row), c.logProbs.Row(row)
		kernel.AddRows(logits, bias)
		c.totals[row] = kernel.LogSoftmax(logProbs, logits, &s.sums)
		var loss rowLoss
		for _, target := range c.targets(row) {
			loss.count += target.Count
			loss.data -= target.Count * logProbs[target.Token]
		}
		if c.teacher != nil {
			taught := c.teacher.predictions.Row(row)
			kernel.Exp(taught[:len(logProbs)], &s.sums)
			loss.taught = -loss.count * kernel.Dot(taught, logProbs[:len(taught)], &s.sums)
		}
		c.losses[row] = loss
	})
	var data, taught float64
	for _, loss := range c.losses[:c.rows] {
		data, taught = data+float64(loss.data), taught+float64(loss.taught)
	}
	c.dataLoss = data
	share := c.teacher.shareOfLoss()
	return kernel.RowVector([]float32{(1-share)*float32(data) + share*float32(taught)})
}

func (c *crossEntropy) targets(row int) []lm.Target {
	return c.tree.Targets[c.tree.Rows[row].From:c.tree.Rows[row].To]
}

func (c *crossEntropy) backward(inputs []kernel.Matrix, dLoss kernel.Matrix) []kernel.Matrix {
	scale, share := dLoss.Data[0], c.teacher.shareOfLoss()
	c.eachRow(func(_ *memberScratch, row int) {
		d, count := c.logits.Row(row), scale*c.losses[row].count
		taught := d
		if c.teacher != nil {
			taught = c.teacher.predictions.Row(row)
		}
		kernel.Mix(d[:kernel.RoundUp(c.logProbs.Cols, block)], taught, count/c.totals[row], -count*share)
		for _, target := range c.targets(row) {
			d[target.Token] -= scale * (1 - share) * target.Count
		}
		c.dLogits.Set(row, 0, kernel.RowVector(d))
	})
	c.unproject(c.logits.RowRange(0, c.rows), c.dLogits, inputs[0], weights{Matrix: inputs[1]})
	return []kernel.Matrix{c.dInput, c.dWeights, c.dBias}
}
