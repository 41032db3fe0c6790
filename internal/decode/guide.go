package decode

import (
	"cmp"
	"slices"

	"github.com/wugsmith/wugsmith/internal/automaton"
	"github.com/wugsmith/wugsmith/lm"
)

const (
	maxGroups    = 40         // the rarest letters of a larger alphabet share one group
	sketchMemory = 2          // letters that a sketch looks back
	guideBudget  = 64_000_000 // multiplications; a guide to a larger automaton looks back less far
	sketchPrior  = 4          // a shorter context counts for so many sightings
)

// A Sketch is a small Markov chain that stands in for a model where the model would cost too much: in looking ahead.
type Sketch struct {
	groups  int
	groupOf []int32   // by token; group 0 holds the boundary alone
	share   []float64 // by token, of its group
	// chances[k] is contexts × groups. A context is the last k groups, as digits, and is 0 at the start.
	chances [sketchMemory + 1][]float64
	// endings[n] scales the odds of ending after n letters. A chain alone ends short words too readily.
	endings []float64
}

// NewSketch learns a sketch from typical words.
func NewSketch(alphabet *lm.Alphabet, words [][]lm.Token) *Sketch {
	s := &Sketch{groups: min(alphabet.Len(), maxGroups)}
	s.group(alphabet.Len(), words)
	shorter := slices.Repeat([]float64{1 / float64(s.groups)}, s.groups)
	contexts := 1
	for k := range s.chances {
		table := make([]float64, contexts*s.groups)
		for _, word := range words {
			context := 0
			for _, t := range word {
				gram := context*s.groups + int(s.groupOf[t])
				table[gram]++
				context = gram % contexts
			}
			table[context*s.groups]++
		}
		for start := 0; start < len(table); start += s.groups {
			row, total := table[start:][:s.groups], float64(sketchPrior)
			for _, count := range row {
				total += count
			}
			for g := range row {
				row[g] = (row[g] + sketchPrior*shorter[(start+g)%len(shorter)]) / total
			}
		}
		s.chances[k], shorter, contexts = table, table, len(table)
	}
	s.learnEndings(words)
	return s
}

func (s *Sketch) learnEndings(words [][]lm.Token) {
	chances := s.chances[sketchMemory]
	var seen, expected []float64 // by length
	for _, word := range words {
		for len(seen) <= len(word) {
			seen, expected = append(seen, sketchPrior), append(expected, sketchPrior)
		}
		seen[len(word)]++
		row := 0
		for n, t := range word {
			row = (row + int(s.groupOf[t])) * s.groups % len(chances)
			expected[n+1] += chances[row]
		}
	}
	for n := range seen {
		s.endings = append(s.endings, seen[n]/expected[n])
	}
}

func (s *Sketch) ending(letters int) float64 {
	if letters < len(s.endings) {
		return s.endings[letters]
	}
	return 1
}

func (s *Sketch) group(tokens int, words [][]lm.Token) {
	s.groupOf, s.share = make([]int32, tokens), slices.Repeat([]float64{1}, tokens)
	for _, word := range words {
		for _, t := range word {
			s.share[t]++
		}
	}
	letters := make([]lm.Token, tokens-1)
	for i := range letters {
		letters[i] = lm.Token(i + 1)
	}
	slices.SortStableFunc(letters, func(a, b lm.Token) int { return cmp.Compare(s.share[b], s.share[a]) })
	totals := make([]float64, s.groups)
	for rank, t := range letters {
		s.groupOf[t] = int32(min(rank+1, s.groups-1))
		totals[s.groupOf[t]] += s.share[t]
	}
	for _, t := range letters {
		s.share[t] /= totals[s.groupOf[t]]
	}
}

// A Guide knows roughly how likely a prefix is to end in a word that an automaton allows. A nil Guide is indifferent.
type Guide struct {
	groupOf   []int32
	shifted   []int32   // by context: the next context, if group 0 followed
	prospects []float64 // states × contexts
}

// Guide sums the sketch's chances over all the ways through an automaton, which must limit the length.
func (s *Sketch) Guide(within *automaton.Automaton) *Guide {
	moves := s.moves(within)
	memory := sketchMemory
	for memory > 0 && within.Len()*len(s.chances[memory-1])*len(moves) > guideBudget {
		memory--
	}
	chances := s.chances[memory]
	contexts := len(chances) / s.groups
	g := &Guide{s.groupOf, make([]int32, contexts), make([]float64, within.Len()*contexts)}
	if memory == 0 {
		g.groupOf = make([]int32, len(s.groupOf))
	}
	for context := range g.shifted {
		g.shifted[context] = int32(context * s.groups % contexts)
	}

	// Contexts that differ only in their oldest letter lead to the same prospects.
	stride := max(1, contexts/s.groups)
	ahead, depths := make([]float64, s.groups), within.Depths()
	for state := automaton.State(within.Len() - 1); state >= automaton.Start; state-- {
		ending := s.ending(depths[state])
		for recent := range stride {
			clear(ahead)
			if within.Next(state, lm.Boundary) != automaton.Dead {
				ahead[0] = ending
			}
			for _, m := range moves {
				if next := within.Next(state, m.token); next != automaton.Dead {
					ahead[s.groupOf[m.token]] += m.share * g.prospect(next, g.after(int32(recent), m.token))
				}
			}
			for context := recent; context < contexts; context += stride {
				prospect := 1e-150 // never 0, which would shut out words that are allowed
				row := chances[context*s.groups:][:s.groups]
				for group, chance := range row {
					prospect += chance * ahead[group]
				}
				g.prospects[int(state)*contexts+context] = prospect / (1 + (ending-1)*row[0])
			}
		}
	}
	return g
}

// A move stands for the letters that neither the sketch nor the automaton tells apart.
type move struct {
	token lm.Token
	share float64 // of their group
}

func (s *Sketch) moves(within *automaton.Automaton) []move {
	var moves []move
	places := map[[2]int]int{}
	for t := lm.Boundary + 1; int(t) < len(s.groupOf); t++ {
		kind := [2]int{int(s.groupOf[t]), within.Class(t)}
		if _, seen := places[kind]; !seen {
			places[kind], moves = len(moves), append(moves, move{token: t})
		}
		moves[places[kind]].share += s.share[t]
	}
	return moves
}

func (g *Guide) after(context int32, t lm.Token) int32 {
	if g == nil {
		return 0
	}
	return g.shifted[context] + g.groupOf[t]
}

func (g *Guide) prospect(state automaton.State, context int32) float64 {
	if g == nil {
		return 1
	}
	return g.prospects[int(state)*len(g.shifted)+int(context)]
}
