package decode

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/wugsmith/wugsmith/internal/automaton"
	"github.com/wugsmith/wugsmith/internal/kernel"
	"github.com/wugsmith/wugsmith/lm"
)

// A piece that is turned down is drawn again, at about its first length so that the text keeps its rhythm.
// Each try is a little hotter, to get away from a model that recites, and every few may be a letter longer.
const (
	pieceTries     = 80
	heatPerTry     = 0.03
	triesPerLetter = 6
	longestPiece   = 100 // for scripts without spaces
)

// ErrStuck reports a model of running text that can make nothing that is admitted.
var ErrStuck = errors.New("the model makes no word that is allowed")

// Prose draws running text a piece at a time. A piece is a word, which may be empty, and the token that ends it.
type Prose struct {
	Model       lm.Model
	Within      *automaton.Automaton // of a piece
	InWord      func(lm.Token) bool
	Admit       func(piece []lm.Token) bool
	Temperature float64
	Seed        uint64
}

// Continue goes on from a prime, and hands each piece to more until that returns false.
func (p *Prose) Continue(ctx context.Context, prime []lm.Token, more func(piece []lm.Token) bool) error {
	w := newWriter(p)
	for _, t := range prime {
		if w.feed(t); ctx.Err() != nil {
			return ctx.Err()
		}
	}
	for ctx.Err() == nil {
		if !w.nextPiece() { // the context forces a word, so forget it
			if w.restart(); !w.nextPiece() {
				return ErrStuck
			}
		}
		if !more(w.piece) {
			return nil
		}
	}
	return ctx.Err()
}

type writer struct {
	*Prose
	picker
	anyToken, wordToken []float32 // masks
	// edges[mark] led to the start of the piece. The other two take turns within it.
	edges     [3]lm.Edge
	mark, now int
	piece     []lm.Token
}

func newWriter(p *Prose) *writer {
	tokens := p.Model.Alphabet().Len()
	w := &writer{Prose: p, picker: newPicker(tokens, p.Seed)}
	w.anyToken, w.wordToken = make([]float32, len(w.ones)), make([]float32, len(w.ones))
	for t := lm.Boundary + 1; int(t) < tokens; t++ {
		if w.anyToken[t] = 1; p.InWord(t) {
			w.wordToken[t] = 1
		}
	}
	for i := range w.edges {
		w.edges[i] = lm.Start(p.Model)
	}
	w.restart()
	return w
}

func (w *writer) restart() {
	clear(w.edges[w.now].To)
	w.feed(lm.Boundary)
}

func (w *writer) feed(t lm.Token) {
	from := w.edges[w.now].To
	if w.now = (w.now + 1) % len(w.edges); w.now == w.mark {
		w.now = (w.now + 1) % len(w.edges)
	}
	w.edges[w.now].From, w.edges[w.now].Token = from, t
	w.Model.Step(w.edges[w.now:][:1])
}

func (w *writer) nextPiece() bool {
	w.mark = w.now
	if w.drawPiece(w.anyToken, w.Temperature, math.MaxInt) && w.Admit(w.piece) {
		return true
	}
	first, length := w.anyToken, len(w.piece)
	if length > 0 && w.InWord(w.piece[0]) { // or punctuation would take the word's place
		first = w.wordToken
	}
	for try := range pieceTries {
		w.now = w.mark
		heat := max(w.Temperature, min(1, w.Temperature*float64(1+try))) + heatPerTry*float64(try)
		if w.drawPiece(first, heat, length+1+try/triesPerLetter) && w.Admit(w.piece) {
			return true
		}
	}
	return false
}

// drawPiece reports false if the piece would be too long, or nothing can follow.
func (w *writer) drawPiece(mask []float32, temperature float64, longest int) bool {
	w.piece = w.piece[:0]
	for state := automaton.Start; len(w.piece) < longest; mask = w.anyToken {
		t, ok := w.pick(w.edges[w.now].LogProbs, mask, temperature, func(t lm.Token) bool { return w.Within.Next(state, t) != automaton.Dead })
		if !ok {
			return false
		}
		w.feed(t)
		w.piece, state = append(w.piece, t), w.Within.Next(state, t)
		if w.Within.Next(state, lm.Boundary) != automaton.Dead && (!w.InWord(t) || len(w.piece) >= longestPiece) {
			return true
		}
	}
	return false
}

// A picker draws single tokens. It sums their chances by blocks with vector kernels, since there may be a million.
type picker struct {
	random        stream
	chances, ones []float32 // whole blocks
	totals        []float64 // by block
	shares        []float64 // of one block
	sums          kernel.Lanes
}

const pickBlock = 8 * kernel.Block

func newPicker(tokens int, seed uint64) picker {
	size := kernel.RoundUp(tokens, pickBlock)
	return picker{
		random: stream(seed).fork(0), chances: make([]float32, size), ones: slices.Repeat([]float32{1}, size),
		totals: make([]float64, size/pickBlock), shares: make([]float64, pickBlock),
	}
}

// pick draws a token whose mask is 1 and that is allowed, if there is one.
func (p *picker) pick(logProbs, mask []float32, temperature float64, allowed func(lm.Token) bool) (lm.Token, bool) {
	chances := p.chances[:copy(p.chances, logProbs)]
	if cooling := float32(1 / temperature); cooling != 1 {
		peak := chances[0]
		for _, x := range chances {
			if x > peak {
				peak = x
			}
		}
		kernel.Mix(chances, p.ones, cooling, -peak*cooling)
	}
	kernel.Exp(chances, &p.sums)
	for {
		var total float64
		for b := range p.totals {
			p.totals[b] = float64(kernel.Dot(p.chances[b*pickBlock:][:pickBlock], mask[b*pickBlock:], &p.sums))
			total += p.totals[b]
		}
		if !(total > 0) {
			return 0, false
		}
		start := int(pick(p.totals, total*p.random.float())) * pickBlock
		for i := range p.shares {
			p.shares[i] = float64(p.chances[start+i] * mask[start+i])
		}
		t := lm.Token(start) + pick(p.shares, p.totals[start/pickBlock]*p.random.float())
		if math.IsInf(float64(logProbs[t]), -1) { // its chance is the least that Exp gives, so no better one is left
			return 0, false
		}
		if allowed(t) {
			return t, true
		}
		p.chances[t] = 0
	}
}
