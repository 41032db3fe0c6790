package lstm

import (
	"github.com/wugsmith/wugsmith/internal/kernel"
	"github.com/wugsmith/wugsmith/lm"
)

// A teacher is another model over the same alphabet, whose predictions the network learns beside the words.
type teacher struct {
	model       lm.Model
	share       float32
	predictions kernel.Matrix // row × letters, padded: log-probabilities, which the loss turns into probabilities
	start       lm.State
	edges       []lm.Edge // row
}

// newTeacher returns nil, which teaches nothing, when there is no model or no share.
func newTeacher(model lm.Model, share float64, rows int) *teacher {
	if model == nil || share == 0 {
		return nil
	}
	letters := model.Alphabet().Len()
	t := &teacher{
		model: model, share: float32(share), start: make(lm.State, model.StateSize()),
		predictions: kernel.NewMatrix(rows, letters).ColRange(0, kernel.RoundUp(letters, block)),
	}
	for row := range rows {
		t.edges = append(t.edges, lm.Edge{To: make(lm.State, model.StateSize()), LogProbs: t.predictions.Row(row)[:letters]})
	}
	return t
}

func (t *teacher) shareOfLoss() float32 {
	if t == nil {
		return 0
	}
	return t.share
}

// predict runs the model over a tree of words.
func (t *teacher) predict(tree *lm.Tree) {
	if t == nil {
		return
	}
	for depth, first := range tree.Levels[:len(tree.Levels)-1] {
		level := t.edges[first:tree.Levels[depth+1]]
		for i := range level {
			row := tree.Rows[first+i]
			level[i].From, level[i].Token = t.start, row.Token
			if depth > 0 {
				level[i].From = t.edges[row.Parent].To
			}
		}
		t.model.Step(level)
	}
}
