package lm

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"sync"
)

// Blend mixes models letter by letter: each prediction is the weighted mean of theirs, over all their letters.
// A model that lacks a letter gives it probability 0, and after that letter sits out the rest of the word.
// Once all sit out, nothing can follow.
//
// Only the ratios of the weights matter; nil weighs all models alike, and a model of weight 0 is left out.
func Blend(models []Model, weights []float64) (Model, error) { return join(models, weights, mixing) }

// Product is like [Blend], but takes the weighted geometric mean, over the letters that all the models have.
// So a letter is likely only where it is likely in all of them.
func Product(models []Model, weights []float64) (Model, error) {
	return join(models, weights, multiplying)
}

// Pool is like [Product], but at each letter divides a model's weight by its perplexity there, so that the surer model
// has more say. That predicts best when the models are several opinions of one language.
func Pool(models []Model, weights []float64) (Model, error) { return join(models, weights, pooling) }

// A rule is how a blend joins its members' predictions.
type rule int

const (
	mixing rule = iota
	multiplying
	pooling
)

func join(models []Model, weights []float64, rule rule) (Model, error) {
	if len(models) == 0 {
		return nil, errors.New("a blend needs at least one model")
	}
	weights, err := RelativeWeights(weights, len(models))
	if err != nil {
		return nil, err
	}
	b := &blend{rule: rule}
	for i, model := range models {
		if weights[i] > 0 {
			b.members = append(b.members, member{model: model, weight: weights[i], flag: b.stateSize})
			b.stateSize += 1 + model.StateSize()
		}
	}
	if len(b.members) == 1 {
		return b.members[0].model, nil
	}
	if b.alphabet, err = b.joinAlphabets(); err != nil {
		return nil, err
	}
	for i := range b.members {
		b.members[i].translate(b.alphabet)
	}
	b.scratch.New = func() any {
		return &blendScratch{logProbs: make([][]float32, len(b.members)), sum: make([]float64, b.alphabet.Len())}
	}
	return b, nil
}

func (b *blend) joinAlphabets() (*Alphabet, error) {
	spelling, holders := b.members[0].model.Alphabet().Spelling, map[string]int{}
	for _, m := range b.members {
		if !m.model.Alphabet().Equal(spelling) {
			return nil, errors.New("the models take text apart in different ways; blend those trained with the same --unit and --parts")
		}
		for _, letter := range m.model.Alphabet().Letters() {
			holders[letter]++
		}
	}
	maps.DeleteFunc(holders, func(_ string, n int) bool { return b.rule != mixing && n < len(b.members) })
	if len(holders) < 2 {
		return nil, errors.New("the models share no letter, so no word is plausible in all of them")
	}
	return spelling.NewAlphabet(slices.Sorted(maps.Keys(holders)))
}

// RelativeWeights checks the weights of n things, and returns them divided by the largest. Nil gives all 1.
func RelativeWeights(weights []float64, n int) ([]float64, error) {
	if weights == nil {
		return slices.Repeat([]float64{1}, n), nil
	}
	if len(weights) != n {
		return nil, fmt.Errorf("give as many weights as there are models: %d, and not %d", n, len(weights))
	}
	largest := 0.0
	for _, w := range weights {
		if w < 0 || math.IsNaN(w) || math.IsInf(w, 0) {
			return nil, fmt.Errorf("a weight is %g; it must be a finite number from 0 up", w)
		}
		largest = max(largest, w)
	}
	if largest == 0 {
		return nil, errors.New("all weights are 0; at least one must be more")
	}
	relative := make([]float64, n)
	for i, w := range weights {
		relative[i] = w / largest
	}
	return relative, nil
}

// A blend's state holds, for each member, a flag that is set while it sits out and then its own state.
type blend struct {
	rule      rule
	alphabet  *Alphabet
	members   []member
	stateSize int
	scratch   sync.Pool
}

type member struct {
	model   Model
	weight  float64
	flag    int     // its place in the blend's state
	own     []Token // by the blend's token; lacking where it has none
	blended []Token // by its own token
}

const lacking Token = -1

type blendScratch struct {
	edges    []Edge
	logProbs [][]float32 // by member: a row for each edge
	sum      []float64
}

func (b *blend) Alphabet() *Alphabet { return b.alphabet }
func (b *blend) StateSize() int      { return b.stateSize }

func (b *blend) Step(edges []Edge) {
	s := b.scratch.Get().(*blendScratch)
	defer b.scratch.Put(s)
	for i, m := range b.members {
		size := len(edges) * len(m.blended)
		s.logProbs[i] = slices.Grow(s.logProbs[i][:0], size)[:size]
		s.edges = m.appendEdges(s.edges[:0], edges, s.logProbs[i])
		if len(s.edges) > 0 {
			m.model.Step(s.edges)
		}
	}
	for row, edge := range edges {
		if clear(s.sum); b.rule == mixing {
			b.mix(s, row, edge)
		} else {
			b.multiply(s, row, edge)
		}
	}
}

func (b *blend) mix(s *blendScratch, row int, edge Edge) {
	total := 0.0
	for i, m := range b.members {
		if edge.To[m.flag] != 0 {
			continue
		}
		total += m.weight
		for own, logProb := range m.row(s.logProbs[i], row) {
			s.sum[m.blended[own]] += m.weight * math.Exp(float64(logProb))
		}
	}
	for token, p := range s.sum {
		if p > 0 {
			p /= total
		}
		edge.LogProbs[token] = float32(math.Log(p))
	}
}

func (b *blend) multiply(s *blendScratch, row int, edge Edge) {
	var weights, total float64
	for i, m := range b.members {
		logProbs, weight := m.row(s.logProbs[i], row), m.weight
		if b.rule == pooling {
			weight /= perplexity(logProbs)
		}
		weights += weight
		for token, own := range m.own {
			s.sum[token] += weight * float64(logProbs[own])
		}
	}
	for _, logProb := range s.sum {
		total += math.Exp(logProb / weights)
	}
	logTotal := math.Log(max(total, math.SmallestNonzeroFloat64))
	for token, logProb := range s.sum {
		edge.LogProbs[token] = float32(logProb/weights - logTotal)
	}
}

func perplexity(logProbs []float32) float64 {
	entropy := 0.0
	for _, logProb := range logProbs {
		if p := math.Exp(float64(logProb)); p > 0 {
			entropy -= p * float64(logProb)
		}
	}
	return math.Exp(entropy)
}

func (m *member) translate(alphabet *Alphabet) {
	m.own = slices.Repeat([]Token{lacking}, alphabet.Len())
	for own, letter := range m.model.Alphabet().Letters() {
		token, kept := alphabet.Token(letter)
		if m.blended = append(m.blended, token); kept {
			m.own[token] = Token(own)
		}
	}
}

// appendEdges sets the member's flag in each edge, and appends its part of those that it does not sit out.
// Its states are slices of the blend's, so siblings still share one From.
func (m *member) appendEdges(own, edges []Edge, logProbs []float32) []Edge {
	start, end := m.flag+1, m.flag+1+m.model.StateSize()
	for row, edge := range edges {
		token := m.own[edge.Token]
		if token == lacking || edge.From[m.flag] != 0 && !m.rejoinsAt(token) {
			edge.To[m.flag] = 1
			clear(edge.To[start:end]) // ready for the next word
			continue
		}
		edge.To[m.flag] = 0
		own = append(own, Edge{
			From: edge.From[start:end:end], Token: token, To: edge.To[start:end:end], LogProbs: m.row(logProbs, row),
		})
	}
	return own
}

// rejoinsAt reports whether a word is over with one of the member's own tokens.
func (m *member) rejoinsAt(t Token) bool {
	alphabet := m.model.Alphabet()
	return alphabet.Unit == Words || strings.TrimSpace(alphabet.Letters()[t]) == ""
}

func (m *member) row(logProbs []float32, row int) []float32 {
	n := len(m.blended)
	return logProbs[row*n : (row+1)*n]
}
