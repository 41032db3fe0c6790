// Package ngram holds Markov models: each token is predicted from the few before it.
//
// A model is a prefix tree of every gram, or run of tokens, that training saw. A gram with children is a
// context. It gives each child a share of its probability and hands the rest, its backoff, to its suffix: the
// same gram without its first token.
package ngram

import (
	"slices"

	"github.com/wugsmith/wugsmith/lm"
)

// MaxOrder is the length of the longest gram that a model may hold.
const MaxOrder = 32

// root is the empty gram. Every token of the alphabet is its child, seen or not.
const root int32 = 0

func unigram(t lm.Token) int32 { return 1 + int32(t) }

// A tree is what a file stores. Grams are numbered by length, and within a length in the order of their tokens.
type tree struct {
	token      []int32 // the gram's last
	firstChild []int32 // its children end where those of the next gram start, so there is one entry more
	share      []float32
	backoff    []float32
}

func (t *tree) children(gram int32) (start, end int32) {
	return t.firstChild[gram], t.firstChild[gram+1]
}

func (t *tree) child(gram, token int32) (int32, bool) {
	if gram == root {
		return unigram(lm.Token(token)), true
	}
	start, end := t.children(gram)
	i, found := slices.BinarySearch(t.token[start:end], token)
	return start + int32(i), found
}

// A Model is an [lm.Model] whose state is the longest context that ends the prefix.
type Model struct {
	alphabet *lm.Alphabet
	tree
	suffix     []int32
	logProb    []float32 // of the gram's last token after the others, with what backoff adds
	logBackoff []float32
	// The whole predictions of the first and shortest grams, which have the most children.
	predictions [][]float32
}

// Alphabet implements [lm.Model].
func (m *Model) Alphabet() *lm.Alphabet { return m.alphabet }

// StateSize implements [lm.Model].
func (m *Model) StateSize() int { return 1 }

// Step implements [lm.Model].
func (m *Model) Step(edges []lm.Edge) {
	for i := range edges {
		edge := &edges[i]
		context := m.advance(int32(edge.From[0]), edge.Token)
		edge.To[0] = uint32(context)
		m.predict(edge.LogProbs, context, 0)
	}
}

func (m *Model) advance(context int32, token lm.Token) int32 {
	if token == lm.Boundary {
		context = root
	}
	gram, found := m.child(context, int32(token))
	for !found {
		context = m.suffix[context]
		gram, found = m.child(context, int32(token))
	}
	for m.firstChild[gram] == m.firstChild[gram+1] {
		gram = m.suffix[gram]
	}
	return gram
}

// predict writes a context's log-probabilities plus offset: first its suffix's, then its own children over them.
func (m *Model) predict(logProbs []float32, context int32, offset float32) {
	if int(context) < len(m.predictions) {
		addConstant(logProbs, m.predictions[context], offset)
		return
	}
	start, end := m.children(context)
	own := m.logProb[start:end]
	m.predict(logProbs, m.suffix[context], offset+m.logBackoff[context])
	for i, token := range m.token[start:end] {
		logProbs[token] = own[i] + offset
	}
}

// keepPredictions works out the root's, and as many more as stay in cache.
func (m *Model) keepPredictions() {
	const room = 1 << 15
	tokens := m.alphabet.Len()
	m.predictions = [][]float32{m.logProb[unigram(0):][:tokens]}
	for gram := root + 1; int(gram) < min(len(m.token), room/tokens); gram++ {
		logProbs := make([]float32, tokens)
		m.predict(logProbs, gram, 0)
		m.predictions = append(m.predictions, logProbs)
	}
}

// addConstant sets to[i] = from[i] + c. It is unrolled, being most of a step when the tokens are words.
func addConstant(to, from []float32, c float32) {
	to = to[:len(from)]
	i := 0
	for ; i+8 <= len(from); i += 8 {
		t, f := to[i:i+8:i+8], from[i:i+8:i+8]
		t[0], t[1], t[2], t[3] = f[0]+c, f[1]+c, f[2]+c, f[3]+c
		t[4], t[5], t[6], t[7] = f[4]+c, f[5]+c, f[6]+c, f[7]+c
	}
	for ; i < len(from); i++ {
		to[i] = from[i] + c
	}
}
