package wordgraph

// A Numbering finds a graph's words by their place in order.
type Numbering struct {
	graph  Graph
	onward []uint32 // by edge: the words that go through it or a later edge of its node
}

// Number counts the words below every edge, in one pass, since a node is stored after those it leads to.
func (g Graph) Number() *Numbering {
	onward := make([]uint32, len(g)/edgeSize)
	first := uint32(1)
	for last := first; int(last) < len(onward); last++ {
		if g.edge(last)&endsNode == 0 {
			continue
		}
		words := uint32(0)
		for i := last; i >= first; i-- {
			e := g.edge(i)
			words += onward[e>>targetShift] + e&endsWord/endsWord
			onward[i] = words
		}
		first = last + 1
	}
	return &Numbering{g, onward}
}

// Len counts the words.
func (n *Numbering) Len() int { return int(n.onward[n.graph.edge(0)>>targetShift]) }

// At returns word i.
func (n *Numbering) At(i int) string {
	if i < 0 || i >= n.Len() {
		panic("wordgraph: index out of range")
	}
	word := make([]byte, 0, 64)
	e, before := n.graph.edge(0), uint32(i) // words that come before ours, below e
	for {
		edge := e >> targetShift
		fromOurs := n.onward[edge] - before
		for n.graph.edge(edge)&endsNode == 0 && n.onward[edge+1] >= fromOurs {
			edge++
		}
		e, before = n.graph.edge(edge), n.onward[edge]-fromOurs
		word = append(word, byte(e))
		if e&endsWord != 0 {
			if before == 0 {
				return string(word)
			}
			before--
		}
	}
}
