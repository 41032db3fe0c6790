// Package decode holds the walks over any model: scoring, sampling and search.
package decode

import (
	"context"
	"runtime"
	"sync"

	"github.com/wugsmith/wugsmith/lm"
)

// A batch is large enough to keep a network's products busy, and small enough that the states in flight stay few.
const minBatch, maxBatch = 24, 192

// A Visitor sees one node of a prefix tree: the value it was grown with, and the model's step into it.
// It calls grow for each child to visit. The edge's memory is reused once the visitor returns.
type Visitor[T any] func(node T, edge *lm.Edge, grow func(lm.Token, T))

// Walk runs the model over a prefix tree that the visitor grows, from the start of a word.
// Nodes are visited in no fixed order, on up to threads goroutines at once (0 means all cores).
// It goes deep first, so memory follows the tree's depth and not its size.
func Walk[T any](ctx context.Context, model lm.Model, threads int, root T, visit Visitor[T]) error {
	return walkWith(ctx, model, threads, root, func() Visitor[T] { return visit })
}

// walkWith is [Walk] with a visitor for each goroutine, which can then keep scratch and results without locks.
// Calls of newVisitor do not overlap.
func walkWith[T any](ctx context.Context, model lm.Model, threads int, root T, newVisitor func() Visitor[T]) error {
	if threads <= 0 {
		threads = runtime.GOMAXPROCS(0)
	}
	w := &walk[T]{ctx: ctx, model: model, newVisitor: newVisitor, threads: threads, started: 1}
	w.changed.L = &w.mu
	w.stack = []branch[T]{{&sharedState{make(lm.State, model.StateSize()), 1}, lm.Boundary, root}}
	w.work(newVisitor())
	w.helpers.Wait()
	return ctx.Err()
}

// A sharedState is a node's state, kept until its last child has been computed.
type sharedState struct {
	state    lm.State
	children int
}

// A branch is a node that is still to be computed.
type branch[T any] struct {
	parent *sharedState
	token  lm.Token
	node   T
}

type walk[T any] struct {
	ctx        context.Context
	model      lm.Model
	newVisitor func() Visitor[T]
	threads    int
	helpers    sync.WaitGroup

	mu      sync.Mutex
	changed sync.Cond
	stack   []branch[T]
	free    []*sharedState
	started int // goroutines
	busy    int // batches taken and not yet returned
}

// A batch is one goroutine's share of the walk. Its slices are reused.
type batch[T any] struct {
	taken    []branch[T]
	states   []*sharedState // one for each of taken
	grown    []branch[T]
	edges    []lm.Edge
	logProbs [][]float32
}

func (w *walk[T]) work(visit Visitor[T]) {
	var b batch[T]
	var current *sharedState
	grow := func(token lm.Token, node T) {
		current.children++
		b.grown = append(b.grown, branch[T]{current, token, node})
	}
	for w.exchange(&b) {
		for len(b.states) < len(b.taken) {
			b.states = append(b.states, &sharedState{state: make(lm.State, w.model.StateSize())})
		}
		for len(b.logProbs) < len(b.taken) {
			b.logProbs = append(b.logProbs, make([]float32, w.model.Alphabet().Len()))
		}
		b.edges = b.edges[:0]
		for i, next := range b.taken {
			b.edges = append(b.edges, lm.Edge{
				From: next.parent.state, Token: next.token, To: b.states[i].state, LogProbs: b.logProbs[i],
			})
		}
		w.model.Step(b.edges)
		for i, next := range b.taken {
			current = b.states[i]
			visit(next.node, &b.edges[i], grow)
		}
	}
}

// exchange hands in a finished batch and takes the next. It reports false when the walk is over.
func (w *walk[T]) exchange(b *batch[T]) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	if len(b.taken) > 0 {
		w.handIn(b)
	}
	for len(w.stack) == 0 && w.busy > 0 {
		w.changed.Wait()
	}
	if len(w.stack) == 0 || w.ctx.Err() != nil {
		return false
	}

	share := len(w.stack) / (w.threads - w.busy)
	rest := max(0, len(w.stack)-min(max(share, minBatch), maxBatch))
	b.taken, w.stack = append(b.taken[:0], w.stack[rest:]...), w.stack[:rest]
	kept := max(0, len(w.free)-len(b.taken))
	b.states, w.free = append(b.states[:0], w.free[kept:]...), w.free[:kept]
	w.busy++
	if rest > 0 && w.started < w.threads {
		w.started++
		visit := w.newVisitor()
		w.helpers.Go(func() { w.work(visit) })
	}
	return true
}

func (w *walk[T]) handIn(b *batch[T]) {
	for i, done := range b.taken {
		if done.parent.children--; done.parent.children == 0 {
			w.free = append(w.free, done.parent)
		}
		if b.states[i].children == 0 {
			w.free = append(w.free, b.states[i])
		}
	}
	w.stack, b.grown = append(w.stack, b.grown...), b.grown[:0]
	w.busy--
	w.changed.Broadcast()
}
