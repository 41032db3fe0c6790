package kernel

// A product's operands are held in 32-bit words: each is one float32, or in the bf16 tier two bfloat16
// that are neighbours along the depth, which is the dimension that the product sums over.

// words returns how many words hold depth numbers.
func words(depth int) int { return (depth + active.perWord - 1) >> (active.perWord - 1) }

// A Left is the left operand of a product: rows × depth.
type Left struct {
	data         []float32
	rows, depth  int
	stride, step int // in words, from row to row and along the depth
}

// NewLeft returns an operand to fill with Set. Its depth is a multiple of Block.
func NewLeft(rows, depth int) Left {
	stride := spread(words(depth))
	return Left{sparseFloats(rows * stride), rows, depth, stride, 1}
}

// Set copies m, which is whole blocks wide, to the given place.
func (l *Left) Set(row, col int, m Matrix) {
	fits(l.step == 1 && row+m.Rows <= l.rows && col+m.Cols <= l.depth && m.Cols%Block == 0)
	if m.Rows > 0 {
		active.narrow(&l.data[row*l.stride+words(col)], 4*l.stride, m.start(), 4*m.Stride, m.Rows, m.Cols)
	}
}

// Rows counts the rows.
func (l Left) Rows() int { return l.rows }

// RowRange returns a view of the rows from lo up to hi.
func (l Left) RowRange(lo, hi int) Left {
	fits(lo <= hi && hi <= l.rows)
	l.data, l.rows = l.data[lo*l.stride:], hi-lo
	return l
}

// NewTransposed returns an operand of Group rows to fill with SetTransposed.
func NewTransposed(maxDepth int) Left {
	step := spread(Group)
	return Left{data: Floats(words(maxDepth) * step), rows: Group, stride: 1, step: step}
}

// SetTransposed makes l the transpose of m, which is one Group wide.
func (l *Left) SetTransposed(m Matrix) {
	fits(l.stride == 1 && m.Cols == l.rows)
	l.depth = m.Rows
	stack(l.data, l.step, m)
}

// zeroRow pairs with the last of an odd number of rows.
var zeroRow [Group]float32

// stack copies the rows of m, at most a Group wide, to rows of words that lie stride apart.
func stack(dst []float32, stride int, m Matrix) {
	if m.Rows == 0 {
		return
	}
	to, from := first(dst, (words(m.Rows)-1)*stride+m.Cols), m.start()
	if active.perWord == 1 {
		active.narrow(to, 4*stride, from, 4*m.Stride, m.Rows, m.Cols)
		return
	}
	pairs := m.Rows / 2
	if pairs > 0 {
		active.interleave(to, 4*stride, from, 8*m.Stride, &m.Data[m.Stride], 8*m.Stride, pairs, m.Cols)
	}
	if m.Rows%2 == 1 {
		active.interleave(&dst[pairs*stride], 0, &m.Row(m.Rows - 1)[0], 0, &zeroRow[0], 0, 1, m.Cols)
	}
}

// A Right is the right operand of a product: depth × cols, held in panels that are each one tile wide.
type Right struct {
	data        []float32
	depth, cols int
}

// Resize gives r a shape, its columns rounded up to whole groups. It keeps r's memory if that is enough.
func (r *Right) Resize(depth, cols int) {
	r.depth, r.cols = depth, RoundUp(cols, Group)
	if size := words(depth) * r.cols; size > len(r.data) {
		r.data = Floats(size)
	}
}

// ColRange returns a view of the columns from lo up to hi, both multiples of Group.
func (r Right) ColRange(lo, hi int) Right {
	fits(lo%Group == 0 && hi%Group == 0 && hi <= r.cols)
	return Right{r.data[lo*words(r.depth):], r.depth, hi - lo}
}

// Set copies m, which is as wide as r, to the rows from an even one on.
func (r Right) Set(row int, m Matrix) {
	fits(row%2 == 0 && row+m.Rows <= r.depth && m.Cols == r.cols)
	for col := 0; col < r.cols; col += active.panel {
		stack(r.data[col*words(r.depth)+words(row)*active.panel:], active.panel, m.ColRange(col, col+active.panel))
	}
}

// SetTransposed copies the Block rows of m to the columns from col on, and spoils m.
func (r Right) SetTransposed(col int, m Matrix) {
	fits(m.Rows == Block && m.Cols == r.depth && m.Cols%Block == 0 && col%Block == 0 && col < r.cols)
	if active.perWord > 1 {
		active.narrow(m.start(), 4*m.Stride, m.start(), 4*m.Stride, Block, m.Cols)
	}
	within := col % active.panel
	active.transpose(&r.data[(col-within)*words(r.depth)+within], 4*active.panel, m.start(), 4*m.Stride, words(r.depth))
}
