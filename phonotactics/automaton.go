package phonotactics

import (
	"cmp"
	"errors"
	"math"
	"slices"
)

// Limits on one pass over an automaton. They make a refusal take well under a second.
const (
	maxWork  = 3_000_000 // arcs looked at
	maxDepth = 250       // labels on one path
)

var (
	errTooLarge = errors.New("too large")
	errTooLong  = errors.New("too long")
	errNoWords  = errors.New("no words")
)

// An automaton is a weighted graph without cycles. A string's weight is the sum, over the paths from start to
// final that spell it, of the product of their arcs' weights.
type automaton struct {
	arcs         [][]arc // by state
	start, final int32
}

type arc struct {
	label, to int32
	weight    float64
}

// A tail is a set of weighted endings: those of a state, times mass. With mass 0 there are none.
type tail struct {
	state int32
	mass  float64
}

// A builder makes an automaton from its end backwards. Each state's arcs are scaled to sum to 1 and the factor is
// handed to the arcs that enter it (weight pushing), so dead ends vanish and states with like futures become one.
type builder struct {
	arcs    [][]arc
	depth   []int
	known   map[uint64]int32
	pending []arc // a stack: the arcs of the states under way
	work    int
	err     error
}

// finished is the tail of a builder's final state.
var finished = tail{0, 1}

func newBuilder() *builder {
	return &builder{arcs: [][]arc{nil}, depth: []int{0}, known: map[uint64]int32{}}
}

// link gives the state under way a path that reads the labels and goes on to next.
func (b *builder) link(labels []int32, weight float64, next tail) {
	if b.work++; b.work > maxWork && b.err == nil {
		b.err = errTooLarge
	}
	if weight *= next.mass; weight == 0 || b.err != nil {
		return
	}
	if len(labels) == 0 {
		for _, a := range b.arcs[next.state] {
			b.pending = append(b.pending, arc{a.label, a.to, a.weight * weight})
		}
		b.work += len(b.arcs[next.state])
		return
	}
	for _, label := range slices.Backward(labels[1:]) {
		b.pending = append(b.pending, arc{label, next.state, 1})
		next = b.seal(len(b.pending) - 1)
	}
	b.pending = append(b.pending, arc{labels[0], next.state, weight})
}

// seal makes a state of the pending arcs from a place on.
func (b *builder) seal(from int) tail {
	all := b.pending[from:]
	b.pending = b.pending[:from]
	if len(all) == 0 {
		return tail{}
	}
	slices.SortFunc(all, func(x, y arc) int { return cmp.Compare(x.key(), y.key()) })
	arcs, mass := all[:0], 0.0
	for _, a := range all {
		mass += a.weight
		if last := len(arcs) - 1; last >= 0 && arcs[last].key() == a.key() {
			arcs[last].weight += a.weight
		} else {
			arcs = append(arcs, a)
		}
	}
	hash, depth := uint64(0), 0
	for i := range arcs {
		a := &arcs[i]
		a.weight /= mass
		hash = mix(mix(hash, a.key()), a.roughWeight())
		depth = max(depth, 1+b.depth[a.to])
	}
	alike := func(x, y arc) bool { return x.key() == y.key() && x.roughWeight() == y.roughWeight() }
	if state, ok := b.known[hash]; ok && slices.EqualFunc(b.arcs[state], arcs, alike) {
		return tail{state, mass}
	}
	if depth > maxDepth {
		b.err = errTooLong
	}
	state := int32(len(b.arcs))
	b.arcs, b.depth, b.known[hash] = append(b.arcs, slices.Clone(arcs)), append(b.depth, depth), state
	return tail{state, mass}
}

func (a arc) key() uint64 { return uint64(a.label)<<32 | uint64(a.to) }

// roughWeight rounds to nine digits, so that the noise of arithmetic does not keep equal states apart.
func (a arc) roughWeight() uint64 { return (math.Float64bits(a.weight) + 1<<21) >> 22 }

func mix(hash, value uint64) uint64 {
	hash = (hash ^ value) * 0x9e3779b97f4a7c15
	return hash ^ hash>>29
}

// finish returns the automaton whose strings are those of start, with weights that sum to 1.
func (b *builder) finish(start tail) (*automaton, error) {
	if b.err == nil && start.mass == 0 {
		b.err = errNoWords
	}
	return &automaton{b.arcs, start.state, finished.state}, b.err
}

func (a *automaton) size() (arcs int) {
	for _, out := range a.arcs {
		arcs += len(out)
	}
	return arcs
}

// reversed returns the automaton of the same strings read backwards.
func (a *automaton) reversed() *automaton {
	entering := make([]int, len(a.arcs))
	for _, arcs := range a.arcs {
		for _, out := range arcs {
			entering[out.to]++
		}
	}
	r := &automaton{make([][]arc, len(a.arcs)), a.final, a.start}
	for state, n := range entering {
		r.arcs[state] = make([]arc, 0, n)
	}
	for from, arcs := range a.arcs {
		for _, out := range arcs {
			r.arcs[out.to] = append(r.arcs[out.to], arc{out.label, int32(from), out.weight})
		}
	}
	return r
}

// A move is one way for a transducer to answer a label: what it writes, and the state that it goes to.
type move struct {
	labels []int32
	next   int32
	weight float64
}

// transduce feeds all of a's strings to a transducer that starts in state 0, and returns what it writes.
// A string is dropped where step returns no move. The last label of a string must not be answered with nothing.
func (a *automaton) transduce(step func(state, label int32) []move) (*automaton, error) {
	type answer struct {
		moves []move
		known bool
	}
	var answers [][]answer // by the transducer's state, and label
	b, visited := newBuilder(), map[[2]int32]tail{}
	var visit func(state, inner int32) tail
	visit = func(state, inner int32) tail {
		if state == a.final {
			return finished
		}
		if t, ok := visited[[2]int32{state, inner}]; ok || b.err != nil {
			return t
		}
		answers = reach(answers, inner)
		from := len(b.pending)
		for _, out := range a.arcs[state] {
			b.work += max(0, int(out.label)-len(answers[inner])) / 4
			answers[inner] = reach(answers[inner], out.label)
			if !answers[inner][out.label].known {
				answers[inner][out.label] = answer{step(inner, out.label), true}
				b.work += stepWork
			}
			for _, m := range answers[inner][out.label].moves {
				b.link(m.labels, out.weight*m.weight, visit(out.to, m.next))
			}
		}
		t := b.seal(from)
		visited[[2]int32{state, inner}] = t
		return t
	}
	return b.finish(visit(a.start, 0))
}

// stepWork is what a transducer's step costs, in arcs.
const stepWork = 10

// reach extends s with zeros until it has an element i.
func reach[T any](s []T, i int32) []T {
	if int(i) < len(s) {
		return s
	}
	return append(s, make([]T, int(i)+1-len(s))...)
}

// A numbering gives values dense numbers, from 0, so that they can serve as labels and states.
type numbering[T comparable] struct {
	values  []T
	numbers map[T]int32
}

func numberingOf[T comparable](first ...T) *numbering[T] {
	n := &numbering[T]{numbers: map[T]int32{}}
	for _, value := range first {
		n.of(value)
	}
	return n
}

func (n *numbering[T]) of(value T) int32 {
	number, ok := n.numbers[value]
	if !ok {
		number = int32(len(n.values))
		n.values, n.numbers[value] = append(n.values, value), number
	}
	return number
}
