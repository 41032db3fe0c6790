package tsne

import "github.com/wugsmith/wugsmith/internal/parallel"

const (
	// A cell acts as one body where its width is under theta times its distance.
	theta = 0.7
	// The points of a leaf share one walk of the tree.
	leafSize = 16
)

// A field sums the push between all pairs of points, by the method of Barnes and Hut. Its memory is reused.
type field struct {
	points []Point
	order  []int32 // the points, cell by cell
	cells  []cell  // each before its two halves
	leaves []int

	bodies    [][]body // scratch, for each member of the team
	pushes    []Point
	closeness []float32 // each point's share of the sum that normalises the pushes
}

// A body stands for some points, at their centre.
type body struct {
	Point
	mass float32
}

type cell struct {
	body
	low, high Point
	reach     float32 // the squared distance from which it acts as one body
	members   []int32
	next      int // the first cell that is not within it
}

func newField(n, threads int) *field {
	f := &field{order: make([]int32, n), bodies: make([][]body, threads), pushes: make([]Point, n), closeness: make([]float32, n)}
	for i := range f.order {
		f.order[i] = int32(i)
	}
	return f
}

// repel returns the push on each point, valid until the next call.
func (f *field) repel(team *parallel.Team, points []Point) []Point {
	f.points, f.cells, f.leaves = points, f.cells[:0], f.leaves[:0]
	f.divide(f.order)
	team.Run(len(f.leaves), func(member, task int) {
		leaf := &f.cells[f.leaves[task]]
		bodies := f.seenFrom(leaf, f.bodies[member][:0])
		for _, i := range leaf.members {
			f.pushes[i], f.closeness[i] = push(points[i], bodies)
		}
		f.bodies[member] = bodies
	})
	var total float64
	for _, closeness := range f.closeness {
		total += float64(closeness) - 1 // each point has met itself
	}
	scale := float32(1 / max(total, 1e-6))
	for i, p := range f.pushes {
		f.pushes[i] = Point{scale * p.X, scale * p.Y}
	}
	return f.pushes
}

// divide adds the cell of some points, and halves it across its longer side until the cells are leaves.
func (f *field) divide(members []int32) {
	first := f.points[members[0]]
	c := cell{low: first, high: first, members: members}
	for _, i := range members {
		p := f.points[i]
		c.X, c.Y = c.X+p.X, c.Y+p.Y
		c.low, c.high = Point{min(c.low.X, p.X), min(c.low.Y, p.Y)}, Point{max(c.high.X, p.X), max(c.high.Y, p.Y)}
	}
	c.mass = float32(len(members))
	c.X, c.Y = c.X/c.mass, c.Y/c.mass
	width, height := c.high.X-c.low.X, c.high.Y-c.low.Y
	c.reach = max(width*width, height*height) / (theta * theta)
	own := len(f.cells)
	f.cells = append(f.cells, c)

	lower := 0
	if len(members) > leafSize {
		for place, i := range members {
			if p := f.points[i]; width > height && p.X < c.low.X+width/2 || width <= height && p.Y < c.low.Y+height/2 {
				members[place], members[lower] = members[lower], i
				lower++
			}
		}
	}
	if lower == 0 || lower == len(members) { // few points, or all in one place
		f.leaves = append(f.leaves, own)
	} else {
		f.divide(members[:lower])
		f.divide(members[lower:])
	}
	f.cells[own].next = len(f.cells)
}

// seenFrom appends bodies that stand for all the points, the coarser the farther they are from a leaf.
func (f *field) seenFrom(leaf *cell, bodies []body) []body {
	for at := 0; at < len(f.cells); at++ {
		c := &f.cells[at]
		closest := Point{min(max(c.X, leaf.low.X), leaf.high.X), min(max(c.Y, leaf.low.Y), leaf.high.Y)}
		switch {
		case squaredGap(c.Point, closest) >= c.reach:
			bodies, at = append(bodies, c.body), c.next-1
		case c.next == at+1:
			for _, i := range c.members {
				bodies = append(bodies, body{f.points[i], 1})
			}
		}
	}
	return bodies
}

func push(at Point, bodies []body) (sum Point, closeness float32) {
	for _, b := range bodies {
		dx, dy := at.X-b.X, at.Y-b.Y
		q := 1 / (1 + dx*dx + dy*dy)
		force := b.mass * q * q
		sum.X, sum.Y, closeness = sum.X+force*dx, sum.Y+force*dy, closeness+b.mass*q
	}
	return sum, closeness
}
