package decode

import (
	"github.com/wugsmith/wugsmith/internal/automaton"
	"github.com/wugsmith/wugsmith/lm"
)

const (
	pieceTries   = 30
	longestPiece = 100 // for scripts without spaces
)

// A Writer draws running text a piece at a time. A piece is a word, which may be empty, and the token that ends it.
type Writer struct {
	model  lm.Model
	whole  *automaton.Automaton // of a piece, which holds no broken character
	picker picker

	// edges[mark] led to the start of the piece. The other two take turns within it.
	edges     [3]lm.Edge
	mark, now int
	piece     []lm.Token
}

// NewWriter returns a writer at the start of a text.
func NewWriter(model lm.Model, temperature float64, seed uint64) (*Writer, error) {
	whole, err := automaton.Whole(model.Alphabet())
	if err != nil {
		return nil, err
	}
	w := &Writer{model: model, whole: whole, picker: newPicker(model.Alphabet().Len(), temperature, seed)}
	for i := range w.edges {
		w.edges[i] = lm.Start(model)
	}
	w.Feed(lm.Boundary)
	return w, nil
}

// Feed adds a token to the text so far.
func (w *Writer) Feed(t lm.Token) {
	from := w.edges[w.now].To
	if w.now = (w.now + 1) % len(w.edges); w.now == w.mark {
		w.now = (w.now + 1) % len(w.edges)
	}
	w.edges[w.now].From, w.edges[w.now].Token = from, t
	w.model.Step(w.edges[w.now:][:1])
}

// Next returns the text of the next piece that admit takes, and false if the model makes none.
func (w *Writer) Next(admit func(piece string) bool) (string, bool) {
	for range 2 {
		w.mark = w.now
		for range pieceTries {
			if w.drawPiece() {
				if text := w.model.Alphabet().Decode(w.piece); admit(text) {
					return text, true
				}
			}
			w.now = w.mark
		}
		// The text so far forces a piece that is refused, so forget it.
		clear(w.edges[w.now].To)
		w.Feed(lm.Boundary)
	}
	return "", false
}

// drawPiece reports false if it comes to a point where nothing can follow.
func (w *Writer) drawPiece() bool {
	alphabet, state := w.model.Alphabet(), automaton.Start
	allowed := func(t lm.Token) bool { return w.whole.Next(state, t) != automaton.Dead }
	for w.piece = w.piece[:0]; ; {
		t, ok := w.picker.pick(w.edges[w.now].LogProbs, allowed)
		if !ok {
			return false
		}
		w.Feed(t)
		w.piece, state = append(w.piece, t), w.whole.Next(state, t)
		if allowed(lm.Boundary) && (alphabet.EndsWord(t) || len(w.piece) >= longestPiece) {
			return true
		}
	}
}
