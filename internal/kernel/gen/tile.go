package main

const (
	tileRows      = 6
	tileSignature = "c *float32, cStride int, a *float32, aStride, aStep int, b, ahead *float32, steps, accumulate int"
	cacheLine     = 64
)

// tile describes the heart of a matrix product: rows × t.vectors sums that stay in registers while each step
// multiplies one word from each row of a by one row of the panel b. Each step also prefetches a line of ahead.
func tile(m machine, t tier, rows int) {
	const (
		index scalar = iota + tileRows // the registers below point at the rows of a
		step
		b
		ahead
		count
		c
	)
	size := 4 * m.lanes()
	product := multiplyAdd
	if t.bf16 {
		product = dotPairs
	}
	sum := func(row, col int) vector { return vector(row*t.vectors + col) }
	fromB := func(col int) vector { return sum(tileRows, col) }
	fromA := func(row int) vector { return fromB(t.vectors + row%2) }
	eachSumInC := func(do func(vector, scalar, int)) {
		m.loadArgument(c, "c")
		m.loadArgument(step, "cStride")
		for row := range rows {
			for col := range t.vectors {
				do(sum(row, col), c, col*size)
			}
			m.addScalar(c, c, step)
		}
	}

	for v := range sum(rows, 0) {
		m.zero(v)
	}
	m.loadArgument(count, "accumulate")
	m.jumpIfZero(count, "start")
	eachSumInC(m.load)

	m.label("start")
	m.loadArgument(0, "a")
	m.loadArgument(step, "aStride")
	for row := range scalar(rows - 1) {
		m.addScalar(row+1, row, step)
	}
	m.setScalar(index, 0)
	m.loadArgument(step, "aStep")
	m.loadArgument(b, "b")
	m.loadArgument(ahead, "ahead")
	m.loadArgument(count, "steps")

	m.label("loop")
	for col := range t.vectors {
		m.load(fromB(col), b, col*size)
	}
	m.prefetch(ahead)
	for row := range rows {
		m.broadcast(fromA(row), scalar(row), index)
		for col := range t.vectors {
			m.apply(product, sum(row, col), fromA(row), fromB(col))
		}
	}
	m.addScalar(index, index, step)
	m.addConstant(b, t.vectors*size)
	m.addConstant(ahead, cacheLine)
	m.countDown(count, 1, "loop")

	eachSumInC(m.store)
}
