package lm

import "slices"

// A Tree is a training batch: one row for each distinct prefix, level by level, with siblings side by side.
// Its methods reuse its memory.
type Tree struct {
	Rows    []Row
	Levels  []int // level d is the rows from Levels[d] up to Levels[d+1]
	Targets []Target
	// Carried says that the first level goes on from the last level of the batch before, and not from zeros.
	Carried bool
}

// A Row feeds a token to the state of its parent.
type Row struct {
	Token  Token
	Parent int // a row of the level before; on the first level, the number of a starting state
	From   int // its targets are Tree.Targets[From:To]
	To     int
}

// A Target says how often a token comes next.
type Target struct {
	Token Token
	Count float32
}

// A Word is an entry of a training list.
type Word struct {
	Tokens []Token
	Weight float32
}

// SetWords makes t the prefix tree of the words, which it sorts.
func (t *Tree) SetWords(words []Word) {
	slices.SortFunc(words, func(a, b Word) int { return slices.Compare(a.Tokens, b.Tokens) })
	*t = Tree{Rows: append(t.Rows[:0], Row{Token: Boundary}), Levels: append(t.Levels[:0], 0), Targets: t.Targets[:0]}
	// Until its turn comes, a row's From and To are the run of words that start with it.
	t.Rows[0].To = len(words)
	for depth := 0; t.Levels[depth] < len(t.Rows); depth++ {
		t.Levels = append(t.Levels, len(t.Rows))
		for row := t.Levels[depth]; row < t.Levels[depth+1]; row++ {
			t.branch(row, depth, words)
		}
	}
}

// branch gives a row its targets and its children.
func (t *Tree) branch(row, depth int, words []Word) {
	firstTarget := len(t.Targets)
	for i := t.Rows[row].From; i < t.Rows[row].To; i++ {
		next := Boundary
		if depth < len(words[i].Tokens) {
			next = words[i].Tokens[depth]
		}
		if len(t.Targets) == firstTarget || t.Targets[len(t.Targets)-1].Token != next {
			t.Targets = append(t.Targets, Target{Token: next})
			if next != Boundary {
				t.Rows = append(t.Rows, Row{Token: next, Parent: row, From: i})
			}
		}
		t.Targets[len(t.Targets)-1].Count += words[i].Weight
		if next != Boundary {
			t.Rows[len(t.Rows)-1].To = i + 1
		}
	}
	t.Rows[row].From, t.Rows[row].To = firstTarget, len(t.Targets)
}

// SetStreams makes t a window onto running text. The streams have one length, and each token predicts the next.
func (t *Tree) SetStreams(streams [][]Token, carried bool) {
	*t = Tree{Rows: t.Rows[:0], Levels: append(t.Levels[:0], 0), Targets: t.Targets[:0], Carried: carried}
	for depth := range len(streams[0]) - 1 {
		for i, stream := range streams {
			row := len(t.Rows)
			t.Rows = append(t.Rows, Row{Token: stream[depth], Parent: max(depth-1, 0)*len(streams) + i, From: row, To: row + 1})
			t.Targets = append(t.Targets, Target{stream[depth+1], 1})
		}
		t.Levels = append(t.Levels, len(t.Rows))
	}
}
