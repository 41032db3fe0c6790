// Package automaton turns constraints on a word into one deterministic automaton over a model's tokens.
package automaton

import (
	"errors"

	"github.com/wugsmith/wugsmith/lm"
)

// A State is what an automaton remembers of a prefix.
type State int32

// The two states that every automaton has.
const (
	Start State = 0  // where every word begins
	Dead  State = -1 // where a prefix goes that no allowed word begins with
)

const maxStates, maxMoves = 200_000, 8_000_000

// ErrTooLarge reports constraints whose automaton would not fit the limits.
var ErrTooLarge = errors.New("the constraints are too intricate; simplify the pattern, or narrow the length")

// An Automaton accepts some words. An allowed word can be reached from every state but Dead,
// so a walk that avoids Dead never gets stuck. It is safe for concurrent use.
type Automaton struct {
	classes
	moves []State // states × classes
}

// classes groups the tokens that an automaton does not tell apart, which keeps it small over a large alphabet.
// Class 0 holds the boundary alone.
type classes struct {
	classOf []int32
	members []lm.Token // one of each class
}

func classify[K comparable](tokens int, key func(lm.Token) K) classes {
	c := classes{classOf: make([]int32, tokens), members: []lm.Token{lm.Boundary}}
	seen := map[K]int32{}
	for t := lm.Boundary + 1; int(t) < tokens; t++ {
		k := key(t)
		if seen[k] == 0 {
			seen[k] = int32(len(c.members))
			c.members = append(c.members, t)
		}
		c.classOf[t] = seen[k]
	}
	return c
}

// Len counts the states. They are numbered breadth first, so under a [Length] every letter leads to a higher one.
func (a *Automaton) Len() int { return len(a.moves) / len(a.members) }

// Depths returns the number of letters that lead to each state. It needs a [Length], which makes that one number.
func (a *Automaton) Depths() []int {
	depths := make([]int, a.Len())
	for i, to := range a.moves {
		if from := i / len(a.members); int(to) > from {
			depths[to] = depths[from] + 1
		}
	}
	return depths
}

// Next returns the state after a token. The boundary leads to Dead where the word may not end, and else stays.
func (a *Automaton) Next(s State, t lm.Token) State {
	return a.moves[int(s)*len(a.members)+int(a.classOf[t])]
}

// Class is the same for tokens that lead to the same states.
func (a *Automaton) Class(t lm.Token) int { return int(a.classOf[t]) }

// Empty reports whether no word is allowed.
func (a *Automaton) Empty() bool { return len(a.moves) == 0 }

// Allows reports whether a word is allowed.
func (a *Automaton) Allows(word []lm.Token) bool {
	if a.Empty() {
		return false
	}
	s := Start
	for _, t := range word {
		if s = a.Next(s, t); s == Dead {
			return false
		}
	}
	return a.Next(s, lm.Boundary) != Dead
}

// Intersect returns the automaton of the words that all the given ones allow. It needs at least one.
func Intersect(all ...*Automaton) (*Automaton, error) {
	a := all[0]
	for _, b := range all[1:] {
		if a.Empty() {
			return a, nil
		}
		if b.Empty() {
			return b, nil
		}
		type pair [2]State
		both, err := explore(
			classify(len(a.classOf), func(t lm.Token) [2]int { return [2]int{a.Class(t), b.Class(t)} }),
			pair{Start, Start},
			func(s pair, t lm.Token) (pair, bool) {
				to := pair{a.Next(s[0], t), b.Next(s[1], t)}
				return to, to[0] != Dead && to[1] != Dead
			})
		if err != nil {
			return nil, err
		}
		a = both
	}
	return a, nil
}

// explore tabulates a machine whose states are values of any type. Its step says where a token leads and
// whether it may follow at all; for the boundary, only the latter counts.
func explore[S comparable](c classes, start S, step func(S, lm.Token) (S, bool)) (*Automaton, error) {
	a := &Automaton{classes: c}
	queue, numbers := []S{start}, map[S]State{start: Start}
	for from := 0; from < len(queue); from++ {
		if len(queue) > maxStates || len(a.moves) > maxMoves {
			return nil, ErrTooLarge
		}
		for _, t := range c.members {
			to, ok := step(queue[from], t)
			number, seen := numbers[to]
			switch {
			case !ok:
				number = Dead
			case t == lm.Boundary:
				number = State(from)
			case !seen:
				number = State(len(queue))
				numbers[to], queue = number, append(queue, to)
			}
			a.moves = append(a.moves, number)
		}
	}
	a.trim()
	return a, nil
}

// trim drops the states from which no word can end, and keeps the order of the rest.
func (a *Automaton) trim() {
	live := a.liveStates()
	numbers, count := make([]State, len(live)), Start
	for s := range live {
		numbers[s] = Dead
		if live[s] {
			numbers[s] = count
			count++
		}
	}
	kept := a.moves[:0]
	for i, to := range a.moves {
		if !live[i/len(a.members)] {
			continue
		}
		if to != Dead {
			to = numbers[to]
		}
		kept = append(kept, to)
	}
	a.moves = kept
}

func (a *Automaton) liveStates() []bool {
	sources := make([][]State, a.Len())
	var reached []State
	for i, to := range a.moves {
		from, class := State(i/len(a.members)), i%len(a.members)
		switch {
		case to == Dead:
		case class == 0:
			reached = append(reached, from)
		default:
			sources[to] = append(sources[to], from)
		}
	}
	live := make([]bool, a.Len())
	for i := 0; i < len(reached); i++ {
		if s := reached[i]; !live[s] {
			live[s] = true
			reached = append(reached, sources[s]...)
		}
	}
	return live
}
