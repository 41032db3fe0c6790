// Package wordgraph stores a set of words as a minimal acyclic automaton, in which words share their endings as
// well as their beginnings. It is searched where it lies, so an embedded dictionary costs nothing to open.
package wordgraph

import (
	"encoding/binary"
	"errors"
	"iter"
)

// A Graph is an array of little-endian 32-bit edges. A node is a run of edges in order of label, and is named by
// the index of its first. Edge 0 leads to the root, which leaves node 0 free to mean "no edges".
// A Graph must come from [Build]: it is not checked.
type Graph string

// From its lowest bit, an edge holds a byte of UTF-8, two flags and the node that it leads to.
const (
	endsWord    = 1 << 8
	endsNode    = 1 << 9
	targetShift = 10
	edgeSize    = 4
	maxEdges    = 1 << (32 - targetShift)
)

func (g Graph) edge(i uint32) uint32 {
	b := g[i*edgeSize:][:edgeSize]
	return uint32(b[0]) | uint32(b[1])<<8 | uint32(b[2])<<16 | uint32(b[3])<<24
}

// Has reports whether the word is in the graph.
func (g Graph) Has(word string) bool {
	e := g.edge(0)
	for _, label := range []byte(word) {
		i := e >> targetShift
		if i == 0 {
			return false
		}
		for e = g.edge(i); byte(e) < label && e&endsNode == 0; e = g.edge(i) {
			i++
		}
		if byte(e) != label {
			return false
		}
	}
	return e&endsWord != 0
}

// All yields the words in order.
func (g Graph) All() iter.Seq[string] {
	return func(yield func(string) bool) {
		g.walk(g.edge(0)>>targetShift, make([]byte, 0, 64), yield)
	}
}

func (g Graph) walk(node uint32, prefix []byte, yield func(string) bool) bool {
	for i := node; node != 0; i++ {
		e := g.edge(i)
		word := append(prefix, byte(e)) //nolint:gocritic // siblings take turns in the same byte
		if e&endsWord != 0 && !yield(string(word)) || !g.walk(e>>targetShift, word, yield) {
			return false
		}
		if e&endsNode != 0 {
			break
		}
	}
	return true
}

// Build returns the graph of words that are sorted, distinct and not empty.
func Build(words []string) (Graph, error) {
	b := builder{edges: make([]byte, edgeSize), nodes: map[string]uint32{}}
	root := b.node(words, 0)
	if len(b.edges) > maxEdges*edgeSize {
		return "", errors.New("too many words for a word graph")
	}
	binary.LittleEndian.PutUint32(b.edges, root<<targetShift)
	return Graph(b.edges), nil
}

type builder struct {
	edges []byte
	nodes map[string]uint32 // by their edges, so that equal nodes are stored once
}

// node stores what follows the first depth bytes of words, which all share those bytes and are all longer.
func (b *builder) node(words []string, depth int) uint32 {
	if len(words) == 0 {
		return 0
	}
	var edges []byte
	for len(words) > 0 {
		label, n := words[0][depth], 1
		for n < len(words) && words[n][depth] == label {
			n++
		}
		e, longer := uint32(label), words[:n]
		if len(longer[0]) == depth+1 {
			e, longer = e|endsWord, longer[1:]
		}
		if words = words[n:]; len(words) == 0 {
			e |= endsNode
		}
		edges = binary.LittleEndian.AppendUint32(edges, e|b.node(longer, depth+1)<<targetShift)
	}
	node, stored := b.nodes[string(edges)]
	if !stored {
		node = uint32(len(b.edges) / edgeSize)
		b.nodes[string(edges)] = node
		b.edges = append(b.edges, edges...)
	}
	return node
}
