package ngram

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/wugsmith/wugsmith/lm"
)

const (
	tensorToken      = "ngram.token"
	tensorFirstChild = "ngram.first_child"
	tensorShare      = "ngram.share"
	tensorBackoff    = "ngram.backoff"
)

// Tensors returns what [Load] needs. The caller must not change them.
func (m *Model) Tensors() lm.Tensors {
	return lm.Tensors{
		tensorToken:      {Shape: []int{len(m.token)}, Ints: m.token},
		tensorFirstChild: {Shape: []int{len(m.firstChild)}, Ints: m.firstChild},
		tensorShare:      {Shape: []int{len(m.share)}, Floats: m.share},
		tensorBackoff:    {Shape: []int{len(m.backoff)}, Floats: m.backoff},
	}
}

// Load rebuilds a model from its tensors, which it goes on using. It trusts nothing in them:
// any model that it returns gives distributions that sum to 1.
func Load(alphabet *lm.Alphabet, tensors lm.Tensors) (*Model, error) {
	t := tree{
		token:      tensors[tensorToken].Ints,
		firstChild: tensors[tensorFirstChild].Ints,
		share:      tensors[tensorShare].Floats,
		backoff:    tensors[tensorBackoff].Floats,
	}
	grams := len(t.token)
	for _, v := range []struct {
		name      string
		got, want int
	}{
		{tensorToken, grams, max(grams, 1+alphabet.Len())},
		{tensorFirstChild, len(t.firstChild), grams + 1},
		{tensorShare, len(t.share), grams},
		{tensorBackoff, len(t.backoff), grams},
	} {
		if v.got != v.want || !slices.Equal(tensors[v.name].Shape, []int{v.want}) {
			return nil, fmt.Errorf("tensor %q is missing, or has the wrong type or shape", v.name)
		}
	}
	if err := t.check(alphabet.Len()); err != nil {
		return nil, err
	}
	return link(alphabet, t)
}

// check makes sure that the arrays form a tree, in the order that lookups rely on.
func (t *tree) check(tokens int) error {
	grams := int32(len(t.token))
	if start, end := t.children(root); start != 1 || int(end-start) != tokens {
		return errors.New("the n-grams do not match the alphabet")
	}
	if t.firstChild[grams] != grams || !slices.IsSorted(t.firstChild) {
		return errors.New("the n-grams do not form a tree")
	}
	// The first child of a length's first gram is the next length's first gram.
	for gram, length := root, 0; gram < grams; gram, length = t.firstChild[gram], length+1 {
		if length > MaxOrder {
			return fmt.Errorf("the n-grams do not form a tree of order %d or less", MaxOrder)
		}
	}
	for gram := range grams {
		start, end := t.children(gram)
		last := int32(-1)
		for _, token := range t.token[start:end] {
			if token <= last || int(token) >= tokens {
				return fmt.Errorf("the tokens after n-gram %d are out of order or not in the alphabet", gram)
			}
			last = token
		}
		if !isProbability(t.share[gram]) || !isProbability(t.backoff[gram]) {
			return fmt.Errorf("n-gram %d has a probability outside 0 to 1", gram)
		}
	}
	if t.backoff[root] != 0 {
		return errors.New("the empty n-gram has nothing to back off to")
	}
	return nil
}

func isProbability(p float32) bool { return p >= 0 && p <= 1 }

// link works out what a step needs beyond the tree. A gram's suffix is shorter, so it is always done first.
func link(alphabet *lm.Alphabet, t tree) (*Model, error) {
	grams := len(t.token)
	m := &Model{alphabet, t, make([]int32, grams), make([]float32, grams), make([]float32, grams), nil}
	for context := range int32(grams) {
		start, end := t.children(context)
		if start == end {
			continue
		}
		backoff := float64(t.backoff[context])
		total := backoff
		for _, share := range t.share[start:end] {
			total += float64(share)
		}
		if math.Abs(total-1) > 1e-5 {
			return nil, fmt.Errorf("the probabilities after n-gram %d sum to %g", context, total)
		}
		m.logBackoff[context] = float32(math.Log(backoff))
		for gram := start; gram < end; gram++ {
			p := float64(t.share[gram])
			if context != root {
				suffix, found := t.child(m.suffix[context], t.token[gram])
				if !found {
					return nil, fmt.Errorf("n-gram %d lacks its suffix", gram)
				}
				m.suffix[gram] = suffix
				p += backoff * math.Exp(float64(m.logProb[suffix]))
			}
			m.logProb[gram] = float32(math.Log(min(p, 1)))
		}
	}
	m.keepPredictions()
	return m, nil
}
