package phonotactics

import (
	"math"
	"sync"

	"github.com/wugsmith/wugsmith/lm"
)

// A predictor runs the forward algorithm over an automaton of letters: it follows all parses of a prefix at once.
//
// Its [lm.State] holds the prefix's length, the number of parses, the prefix, and the parses. Where the parses do
// not fit, they are left out and worked out again from the prefix, so that ambiguity costs time but never accuracy.
type predictor struct {
	alphabet *lm.Alphabet
	start    int32
	forks    [][]fork // by state, in the order of their tokens
	longest  int      // letters in a word
	scratch  sync.Pool
}

// A fork is the arcs of a state that read one token.
type fork struct {
	token  lm.Token
	weight float32
	arcs   []arc
}

// A parse is a state that a prefix leads to, with its share of the prefix's probability.
type parse struct {
	state int32
	share float32
}

const (
	lengthAt, countAt, prefixAt = 0, 1, 2

	storedParses = 64
)

type workspace struct {
	from, to []parse
	sums     []float64 // by state; all 0 between uses
	chances  []float32 // by token
}

func newPredictor(a *automaton, alphabet *lm.Alphabet) *predictor {
	p := &predictor{alphabet: alphabet, start: a.start, forks: make([][]fork, len(a.arcs))}
	depth := make([]int, len(a.arcs))
	for state, arcs := range a.arcs { // a builder's arcs lead to lower states
		for first, end := 0, 0; first < len(arcs); first = end {
			weight := 0.0
			for ; end < len(arcs) && arcs[end].label == arcs[first].label; end++ {
				weight += arcs[end].weight
				depth[state] = max(depth[state], 1+depth[arcs[end].to])
			}
			p.forks[state] = append(p.forks[state], fork{lm.Token(arcs[first].label), float32(weight), arcs[first:end]})
		}
	}
	p.longest = depth[a.start] - 1
	p.scratch.New = func() any {
		return &workspace{sums: make([]float64, len(a.arcs)), chances: make([]float32, alphabet.Len())}
	}
	return p
}

// Alphabet implements [lm.Model].
func (p *predictor) Alphabet() *lm.Alphabet { return p.alphabet }

// StateSize implements [lm.Model].
func (p *predictor) StateSize() int { return prefixAt + p.longest + 2*storedParses }

// Step implements [lm.Model]. After an illegal prefix nothing can follow.
func (p *predictor) Step(edges []lm.Edge) {
	w := p.scratch.Get().(*workspace)
	defer p.scratch.Put(w)
	for i, edge := range edges {
		if i == 0 || &edge.From[0] != &edges[i-1].From[0] {
			p.load(w, edge.From)
		}
		clear(edge.To)
		if edge.Token == lm.Boundary {
			w.to = append(w.to[:0], parse{p.start, 1})
		} else if p.advance(w, edge.Token); len(w.to) > 0 {
			length := edge.From[lengthAt]
			copy(edge.To, edge.From[:prefixAt+length])
			edge.To[lengthAt], edge.To[prefixAt+length] = length+1, uint32(edge.Token)
		}
		p.store(edge.To, w.to)
		p.predict(w, edge.LogProbs)
	}
}

func (p *predictor) store(state lm.State, parses []parse) {
	if state[countAt] = uint32(len(parses)); len(parses) <= storedParses {
		stored := state[prefixAt+p.longest:]
		for i, at := range parses {
			stored[2*i], stored[2*i+1] = uint32(at.state), math.Float32bits(at.share)
		}
	}
}

// load sets w.from to a state's parses.
func (p *predictor) load(w *workspace, state lm.State) {
	w.from = w.from[:0]
	if state[countAt] > storedParses {
		w.from = append(w.from, parse{p.start, 1})
		for _, token := range state[prefixAt:][:state[lengthAt]] {
			p.advance(w, lm.Token(token))
			w.from, w.to = w.to, w.from
		}
		return
	}
	stored := state[prefixAt+p.longest:]
	for i := range state[countAt] {
		w.from = append(w.from, parse{int32(stored[2*i]), math.Float32frombits(stored[2*i+1])})
	}
}

// advance sets w.to to the parses that a token makes of w.from.
func (p *predictor) advance(w *workspace, token lm.Token) {
	w.to = w.to[:0]
	total := 0.0
	for _, at := range w.from {
		forks := p.forks[at.state]
		i := 0
		for i < len(forks) && forks[i].token < token {
			i++
		}
		if i == len(forks) || forks[i].token != token {
			continue
		}
		for _, out := range forks[i].arcs {
			if weight := float64(at.share) * out.weight; weight > 0 {
				if w.sums[out.to] == 0 {
					w.to = append(w.to, parse{state: out.to})
				}
				w.sums[out.to] += weight
				total += weight
			}
		}
	}
	for i, at := range w.to {
		w.to[i].share, w.sums[at.state] = float32(w.sums[at.state]/total), 0
	}
}

// predict writes the log-probabilities of what follows w.to.
func (p *predictor) predict(w *workspace, logProbs []float32) {
	clear(w.chances)
	for _, at := range w.to {
		forks := p.forks[at.state]
		for i := range forks {
			w.chances[forks[i].token] += at.share * forks[i].weight
		}
	}
	for token, chance := range w.chances {
		logProbs[token] = float32(math.Inf(-1))
		if chance > 0 {
			logProbs[token] = float32(math.Log(float64(min(chance, 1))))
		}
	}
}
