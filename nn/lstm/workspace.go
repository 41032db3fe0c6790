package lstm

import (
	"github.com/wugsmith/wugsmith/internal/kernel"
	"github.com/wugsmith/wugsmith/internal/parallel"
	"github.com/wugsmith/wugsmith/lm"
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
	zeros   []float32     // gates
}

type memberScratch struct {
	rows       kernel.Matrix // group × inputs
	panel      kernel.Right  // inputs × group
	transposed kernel.Left   // group × row
	columnSums []float32     // group
	sums       kernel.Lanes
	siblings   kernel.CellGradient
	parent     kernel.CellGradient
}

func newWorkspace(shape Shape, limits Limits, team *parallel.Team) *workspace {
	rows, units := limits.Rows, shape.units()
	w := &workspace{
		Limits: limits, team: team, members: make([]memberScratch, team.Size()),
		dGates: kernel.NewLeft(rows, 4*units), shared: kernel.NewMatrix(rows, 4*units), dShared: kernel.NewLeft(rows, 4*units),
		dPast: kernel.NewMatrix(rows, units), dBefore: kernel.NewMatrix(rows, units), zeros: kernel.Floats(4 * units),
	}
	widest := max(units, shape.Embedding)
	w.packed.Resize(4*units, widest)
	w.stacked.Resize(rows, widest)
	for i := range w.members {
		w.members[i] = memberScratch{
			rows: kernel.NewMatrix(group, widest), transposed: kernel.NewTransposed(rows), columnSums: kernel.Floats(group),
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

// A batch is a prefix tree with its rows gathered into families. See [cells].
type batch struct {
	tree       *lm.Tree
	rows       int
	firstChild []int // of each family, and then the number of rows
	parent     []int // of each family: its row, or on the first level its starting state
	levels     []int // level d is the families from levels[d] up to levels[d+1]
	// A row that has children is the parent of family heads[row]; for any other, heads[row+1] == heads[row].
	heads []int
}

func (b *batch) set(tree *lm.Tree) {
	*b = batch{tree, len(tree.Rows), b.firstChild[:0], b.parent[:0], b.levels[:0], b.heads[:0]}
	for depth, first := range tree.Levels[:len(tree.Levels)-1] {
		b.levels = append(b.levels, len(b.parent))
		for row := first; row < tree.Levels[depth+1]; row++ {
			parent := tree.Rows[row].Parent
			if row > first && parent == tree.Rows[row-1].Parent {
				continue
			}
			for depth > 0 && len(b.heads) <= parent {
				b.heads = append(b.heads, len(b.parent))
			}
			b.firstChild, b.parent = append(b.firstChild, row), append(b.parent, parent)
		}
	}
	b.levels, b.firstChild = append(b.levels, len(b.parent)), append(b.firstChild, b.rows)
	for len(b.heads) <= b.rows {
		b.heads = append(b.heads, len(b.parent))
	}
}

func (b *batch) depth() int           { return len(b.levels) - 1 }
func (b *batch) level(depth int) span { return span{b.levels[depth], b.levels[depth+1]} }
func (b *batch) children(families span) span {
	return span{b.firstChild[families.lo], b.firstChild[families.hi]}
}
func (b *batch) hasChildren(row int) bool { return b.heads[row+1] > b.heads[row] }

func view(m kernel.Matrix, rows, cols span) kernel.Matrix {
	return m.RowRange(rows.lo, rows.hi).ColRange(cols.lo, cols.hi)
}
