package decode

import (
	"context"
	"math"
	"slices"

	"github.com/wugsmith/wugsmith/internal/automaton"
	"github.com/wugsmith/wugsmith/lm"
)

// A letter is awkward when its chance is under awkwardChance, and its surprise exceeds the expected surprise at that
// place by awkwardExcess nats; the latter spares large alphabets, where every chance is small. So is one without
// a [Precedent]. Its chance is then cut to a share, and not to nothing, so that constraints can still reach every word.
const awkwardChance, awkwardExcess, awkwardShare = 0.005, 3.7, 0.005

// A round is one stretch of a Poisson process of draws.
type round struct {
	DrawOptions
	search  *Search
	number  uint64
	draws   float64 // expected in this round
	earlier float64 // expected in all the rounds before
}

// A shoot is a prefix that at least one draw of the round goes through.
type shoot struct {
	stem
	random  stream
	draws   float64 // expected through it
	first   float64 // when the first of them arrives, as a share of the round
	weight  float64 // its chance under the model, over its chance as steered by the constraints
	recent  int32   // the guide's memory of the last letters
	letters int16
	awkward bool
}

func (r *round) run(ctx context.Context) (Result, error) {
	root := shoot{random: stream(r.Seed).fork(r.number), draws: r.draws, weight: 1}
	root.first = wait(root.random.float()) / r.draws
	if root.first > 1 {
		return Result{}, ctx.Err()
	}
	var splitters []*splitter
	err := walkWith(ctx, r.search.Model, r.search.Threads, root, func() Visitor[shoot] {
		tokens := r.search.Model.Alphabet().Len()
		s := &splitter{round: r, natural: make([]float64, tokens), steered: make([]float64, tokens), awkward: make([]bool, tokens)}
		splitters = append(splitters, s)
		return s.visit
	})
	result := Result{Exhausted: true}
	for _, s := range splitters {
		result.Words = append(result.Words, s.words...)
		result.Prefixes += s.prefixes
		result.Exhausted = result.Exhausted && !s.skipped
	}
	return result, err
}

// A splitter is one goroutine's part in a round.
type splitter struct {
	harvest
	*round
	prefixes         int
	skipped          bool      // some branch got no draw
	natural, steered []float64 // scratch: each token's chance, not yet divided by the sum
	awkward          []bool    // scratch, by token
}

// visit splits a prefix's draws among the tokens that may follow.
func (s *splitter) visit(at shoot, edge *lm.Edge, grow func(lm.Token, shoot)) {
	s.prefixes++
	naturalSum := s.temper(at.letters, edge)
	steeredSum := s.steer(at)
	if steeredSum == 0 {
		return
	}
	// The first draw goes to one token. A Poisson process has no memory, so the others wait afresh from then.
	leader := pick(s.steered, steeredSum*at.random.float())
	for i, chance := range s.steered {
		if chance == 0 || s.search.shutsOut(at.score-float64(edge.LogProbs[i])) {
			continue
		}
		t, share, first := lm.Token(i), chance/steeredSum, at.first
		draws := at.draws * share
		if t != leader {
			u := at.random.float()
			if u < draws { // wait(u) ≥ u, so most tokens need no logarithm
				u = wait(u)
			}
			if first += u / draws; !(first <= 1) {
				s.skipped = true
				continue
			}
		}
		weight := at.weight * s.natural[t] / naturalSum / share
		awkward := at.awkward || s.awkward[t]
		if t != lm.Boundary {
			grow(t, shoot{
				s.search.extend(at.stem, edge, t), at.random.fork(uint64(t)),
				draws, first, weight, s.Guide.after(at.recent, t), at.letters + 1, awkward,
			})
		} else if word, ok := s.finish(s.search, at.stem, edge); ok {
			word.Awkward, word.Draws, word.due = awkward, 1+draws*(1-first), (s.earlier+first*s.draws)/weight
			s.words = append(s.words, word)
		}
	}
}

// temper fills in s.awkward and s.natural after a prefix of so many letters. It returns the sum of the chances.
func (s *splitter) temper(letters int16, edge *lm.Edge) (sum float64) {
	peak, cooling := slices.Max(edge.LogProbs), 1/s.Temperature
	var meanLog float64
	for t, logProb := range edge.LogProbs {
		s.natural[t] = 0
		if x := float64(logProb-peak) * cooling; x >= -math.MaxFloat64 {
			x = max(x, -200) // however cold it gets, what was possible stays so
			s.natural[t] = math.Exp(x)
			sum += s.natural[t]
			meanLog += s.natural[t] * x
		}
	}
	if s.KeepAwkward {
		return sum
	}
	awkwardBelow := min(awkwardChance*sum, math.Exp(meanLog/sum-awkwardExcess))
	for t, chance := range s.natural {
		s.awkward[t] = chance < awkwardBelow || !s.Precedent.allows(int(letters), edge.Token, lm.Token(t))
		if s.awkward[t] {
			s.natural[t] *= awkwardShare
			sum -= chance - s.natural[t]
		}
	}
	return sum
}

// steer fills in s.steered, and returns their sum.
func (s *splitter) steer(at shoot) (sum float64) {
	// A letter that brings the constraints this much nearer is steered to even if it is awkward.
	// Otherwise draws would run on and on, shunning the rare letter of a suffix.
	const needed = 4
	before := s.Guide.prospect(at.state, at.recent)
	for i, chance := range s.natural {
		t, prospect := lm.Token(i), 1.0
		switch next := s.search.Within.Next(at.state, t); {
		case next == automaton.Dead:
			prospect = 0
		case t != lm.Boundary:
			prospect = s.Guide.prospect(next, s.Guide.after(at.recent, t))
		}
		if s.awkward[t] && prospect > needed*before {
			chance /= awkwardShare
		}
		s.steered[t] = chance * prospect
		sum += s.steered[t]
	}
	return sum
}

// pick returns the token whose stretch holds x, when the chances are laid end to end.
func pick(chances []float64, x float64) (picked lm.Token) {
	for t, chance := range chances {
		if chance > 0 {
			picked = lm.Token(t)
			if x -= chance; x < 0 {
				break
			}
		}
	}
	return picked
}

// wait turns a uniform number into an exponential one.
func wait(u float64) float64 { return -math.Log1p(-u) }

// A stream is a SplitMix64 generator. Each prefix forks its own from its parent's,
// so the order in which goroutines reach the prefixes changes nothing.
type stream uint64

func (s *stream) next() uint64 {
	*s += 0x9e3779b97f4a7c15
	z := uint64(*s)
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

func (s *stream) float() float64 { return float64(int64(s.next()>>11)) / (1 << 53) }

func (s stream) fork(label uint64) stream {
	child := stream(s.next() + label)
	return stream(child.next())
}
