package lstm

import (
	"github.com/wugsmith/wugsmith/internal/kernel"
	"github.com/wugsmith/wugsmith/internal/parallel"
)

// A workspace is what a graph's stages share: the batch, the team, and memory that no stage needs past its turn.
type workspace struct {
	batch
	Limits
	team    *parallel.Team
	members []memberScratch

	// Weights are packed just before each use. That is less traffic than keeping packed copies up to date,
	// since this one buffer stays in cache.
	packed  kernel.Right
	stacked kernel.Right // row × inputs, for a weight gradient

	dGates  kernel.Left   // row × gates
	shared  kernel.Matrix // family × gates: the recurrent product, and later its gradient
	dShared kernel.Left   // family × gates
	dPast   kernel.Matrix // family × units: the gradient of the parent's hidden state
	dBefore kernel.Matrix // family × units: and of its cell state
	ownRow  []int         // row: the numbers in order
	zeros   []float32     // gates
}

type memberScratch struct {
	rows       kernel.Matrix // block × inputs
	panel      kernel.Right  // inputs × group
	transposed kernel.Left   // group × row
	columnSums []float32     // group
	sums       kernel.Lanes
	_          [64]byte // keeps the next member off this one's cache line
}

func newWorkspace(shape Shape, limits Limits, team *parallel.Team) *workspace {
	rows, units := limits.Rows, shape.units()
	w := &workspace{
		Limits: limits, team: team, members: make([]memberScratch, team.Size()),
		dGates: kernel.NewLeft(rows, 4*units), shared: kernel.NewMatrix(rows, 4*units), dShared: kernel.NewLeft(rows, 4*units),
		dPast: kernel.NewMatrix(rows, units), dBefore: kernel.NewMatrix(rows, units), zeros: kernel.Floats(4 * units),
	}
	w.ownRow, w.letters.known = countTo(rows), make([]int, shape.Letters)
	widest := max(units, shape.Embedding)
	w.packed.Resize(4*units, widest)
	w.stacked.Resize(rows, widest)
	for i := range w.members {
		w.members[i] = memberScratch{
			rows: kernel.NewMatrix(block, widest), transposed: kernel.NewTransposed(rows), columnSums: kernel.Floats(group),
		}
	}
	return w
}

// eachRow spreads the batch's rows over the team.
func (w *workspace) eachRow(do func(scratch *memberScratch, row int)) {
	w.team.Split(w.rows, func(member, lo, hi int) {
		for row := lo; row < hi; row++ {
			do(&w.members[member], row)
		}
	})
}

// eachGroup spreads groups of columns over the team.
func (w *workspace) eachGroup(cols int, do func(scratch *memberScratch, col int)) {
	w.team.Run(cols/group, func(member, task int) { do(&w.members[member], task*group) })
}

// eachTile spreads a product of the given depth over the team, in tiles of rows × whole groups of columns.
// It prefers to cut columns, so that each member reads only its own part of the weights.
func (w *workspace) eachTile(rows span, cols, depth int, do func(scratch *memberScratch, rows, cols span)) {
	// Tasks larger than this are cut again, so that a fast core can take over from a slow one.
	const largeTask = 1 << 25
	groups, size := cols/group, w.team.Size()
	across := gcd(groups, size)
	if groups >= 8*size {
		across = size
	}
	down := min(size/across, rows.len())
	for 2*across <= groups && rows.len()*cols*depth > largeTask*across*down {
		across *= 2
	}
	w.team.Run(across*down, func(member, task int) {
		do(&w.members[member], rows.piece(task%down, down), span{0, groups}.piece(task/down, across).times(group))
	})
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

func view(m kernel.Matrix, rows, cols span) kernel.Matrix {
	return m.RowRange(rows.lo, rows.hi).ColRange(cols.lo, cols.hi)
}
