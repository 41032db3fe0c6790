package decode

import "github.com/wugsmith/wugsmith/lm"

// A Precedent is what a list's words have been seen to do: which letter follows which, and how long they get.
// A network of a short list leaves much chance to the rest, which is good for its loss and reads as noise.
// A nil Precedent allows everything.
type Precedent struct {
	tokens            int
	pairs             []bool // tokens × tokens, the boundary included
	shortest, longest int
}

// NewPrecedent notes the pairs and the lengths of some words, of which there must be at least one.
func NewPrecedent(alphabet *lm.Alphabet, words [][]lm.Token) *Precedent {
	n := alphabet.Len()
	p := &Precedent{n, make([]bool, n*n), len(words[0]), 0}
	for _, word := range words {
		p.shortest, p.longest = min(p.shortest, len(word)), max(p.longest, len(word))
		last := lm.Boundary
		for place := range len(word) + 1 {
			next := tokenAt(word, place)
			p.pairs[int(last)*n+int(next)], last = true, next
		}
	}
	return p
}

// allows reports whether a token may follow a prefix of so many letters, given the prefix's last one.
func (p *Precedent) allows(letters int, last, next lm.Token) bool {
	switch {
	case p == nil:
		return true
	case next == lm.Boundary && letters < p.shortest, next != lm.Boundary && letters == p.longest:
		return false
	}
	return p.pairs[int(last)*p.tokens+int(next)]
}
