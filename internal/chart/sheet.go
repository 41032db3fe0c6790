package chart

import "gonum.org/v1/plot/vg"

// A dot may be written over at a cost, and text never.
const dotInk, textInk = 1, 1 << 20

// A sheet records the ink on each square point of an area, so that labels can keep clear of it.
type sheet struct {
	area vg.Rectangle
	rows [][]int32
}

func newSheet(area vg.Rectangle) *sheet {
	s := &sheet{area, make([][]int32, int(area.Size().Y)+1)}
	for y := range s.rows {
		s.rows[y] = make([]int32, int(area.Size().X)+1)
	}
	return s
}

// under returns the squares of a box that lie on the sheet, and whether that is all of them.
func (s *sheet) under(box vg.Rectangle) (rows [][]int32, x0, x1 int, whole bool) {
	low, high, size := box.Min.Sub(s.area.Min), box.Max.Sub(s.area.Min), s.area.Size()
	clamp := func(x, limit vg.Length) int { return int(min(max(x, 0), limit)) }
	whole = low.X >= 0 && low.Y >= 0 && high.X <= size.X && high.Y <= size.Y
	return s.rows[clamp(low.Y, size.Y) : clamp(high.Y, size.Y)+1], clamp(low.X, size.X), clamp(high.X, size.X) + 1, whole
}

func (s *sheet) cover(box vg.Rectangle, ink int32) {
	rows, x0, x1, _ := s.under(box)
	for _, row := range rows {
		for x := x0; x < x1; x++ {
			row[x] = max(row[x], ink)
		}
	}
}

// inkIn sums the ink in a box. A box that runs off the sheet is as bad as one on text.
func (s *sheet) inkIn(box vg.Rectangle) (sum int64) {
	rows, x0, x1, whole := s.under(box)
	if !whole {
		return textInk
	}
	for _, row := range rows {
		for _, ink := range row[x0:x1] {
			sum += int64(ink)
		}
	}
	return sum
}
