package lstm

import "github.com/wugsmith/wugsmith/lm"

// A batch is a prefix tree with its rows gathered into families. See [cells].
type batch struct {
	tree       *lm.Tree
	rows       int
	firstChild []int // of each family, and then the number of rows
	parent     []int // of each family: its row, or on the first level its starting state
	levels     []int // level d is the families from levels[d] up to levels[d+1]
	// A row that has children is the parent of family heads[row]; for any other, heads[row+1] == heads[row].
	heads   []int
	letters letters
}

func (b *batch) set(tree *lm.Tree) {
	*b = batch{tree, len(tree.Rows), b.firstChild[:0], b.parent[:0], b.levels[:0], b.heads[:0], b.letters}
	b.letters.reset()
	for _, row := range tree.Rows {
		b.letters.add(row.Token)
	}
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
