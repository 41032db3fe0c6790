package decode

import (
	"cmp"
	"slices"
	"strings"

	"github.com/wugsmith/wugsmith/internal/automaton"
	"github.com/wugsmith/wugsmith/lm"
)

// A Search looks for words of a model.
type Search struct {
	Model   lm.Model
	Threads int
	// Within prunes the tree. It must limit the length, and allow some word.
	Within *automaton.Automaton
	// Ceiling, unless 0, prunes every prefix that scores worse.
	Ceiling float64
	// Admit spells a finished word and says whether it is wanted. It is called concurrently.
	Admit func(word []lm.Token, score float64) (text string, ok bool)
}

// A Word is one that a search found.
type Word struct {
	Text  string
	Score float64 // -ln p under the model, with no temperature or constraint

	// Set by Draw and Tally alone:
	Awkward bool    // it holds a letter that the model all but ruled out
	Draws   float64 // how often it came up, on average, in the round that found it
	due     float64 // when it came up first
}

// ByScore orders words from the most plausible down.
func ByScore(a, b Word) int {
	if order := cmp.Compare(a.Score, b.Score); order != 0 {
		return order
	}
	return strings.Compare(a.Text, b.Text)
}

// A Result holds the words of a search.
type Result struct {
	Words []Word
	// Exhausted says of a short result that no other word exists. Without it, the search gave up.
	Exhausted bool
	Prefixes  int // walked by Tally
}

// A stem is a prefix that the constraints allow.
type stem struct {
	last  *letter
	state automaton.State
	score float64
}

type letter struct {
	before *letter
	token  lm.Token
}

func (s *Search) shutsOut(score float64) bool { return s.Ceiling > 0 && score > s.Ceiling }

func (s *Search) extend(at stem, edge *lm.Edge, t lm.Token) stem {
	return stem{&letter{at.last, t}, s.Within.Next(at.state, t), at.score - float64(edge.LogProbs[t])}
}

// A harvest is what one goroutine gathers in one walk.
type harvest struct {
	words  []Word
	tokens []lm.Token // scratch
}

// finish ends a word at a stem, and reports whether it is wanted.
func (h *harvest) finish(s *Search, at stem, edge *lm.Edge) (Word, bool) {
	h.tokens = h.tokens[:0]
	for l := at.last; l != nil; l = l.before {
		h.tokens = append(h.tokens, l.token)
	}
	slices.Reverse(h.tokens)
	score := at.score - float64(edge.LogProbs[lm.Boundary])
	text, ok := s.Admit(h.tokens, score)
	return Word{Text: text, Score: score}, ok
}
