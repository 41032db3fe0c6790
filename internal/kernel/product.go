package kernel

// maxSteps is how deep one call of a tile goes: a Group of columns that deep stays in the second-level cache.
const maxSteps = 512

// Product sets c to a × b.
func Product(c Matrix, a Left, b Right) {
	fits(c.Rows == a.rows && a.depth == b.depth && c.Cols == b.cols)
	if c.Rows == 0 {
		return
	}
	depth := words(b.depth)
	if depth == 0 {
		for row := range c.Rows {
			clear(c.Row(row))
		}
		return
	}
	c.start()
	first(a.data, (a.rows-1)*a.stride+(depth-1)*a.step+1)
	first(b.data, depth*b.cols)

	t := active
	tiles := (c.Rows + tileRows - 1) / tileRows
	short, longTiles := c.Rows/tiles, c.Rows%tiles // even tiles, since a very short one cannot keep the units busy
	for group := 0; group < b.cols; group += Group {
		for k := 0; k < depth; k += maxSteps {
			steps := min(maxSteps, depth-k)
			next := steps * t.panel // from a piece of a panel to the piece that will take its turn
			if k+steps == depth {
				next = Group*depth - k*t.panel
			}
			for tile, row := 0, 0; tile < tiles; tile++ {
				rows := short
				if tile < longTiles {
					rows++
				}
				for col := group; col < group+Group; col += t.panel {
					piece := col*depth + k*t.panel
					// A step prefetches one line, so the first few tiles share the next piece among them.
					ahead := piece + next + tile*steps*Block
					if tile*Block >= t.panel || ahead >= len(b.data) {
						ahead = piece
					}
					t.tile[rows](&c.Data[row*c.Stride+col], 4*c.Stride, &a.data[row*a.stride+k*a.step], 4*a.stride, 4*a.step,
						&b.data[piece], &b.data[ahead], steps, k)
				}
				row += rows
			}
		}
	}
}
