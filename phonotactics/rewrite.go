package phonotactics

import (
	"slices"
	"strings"
)

// A ban is a forbidden sequence or, with a factor above 0, a rare one.
type ban struct {
	source  text
	pattern pattern
	factor  float64 // on a word's weight, for each match
}

// A rule rewrites a target between two contexts. Both contexts look at the word as it was before the pass.
type rule struct {
	source              text
	left, target, right pattern // an empty target inserts
	outcomes            []outcome
}

// An outcome has one piece for each symbol of the target: symbols in a sound change, and letters in a spelling.
type outcome struct {
	pieces []string
	weight float64
}

func banMatcher(bans []ban) *matcher {
	patterns := make([]pattern, len(bans))
	for i, b := range bans {
		patterns[i] = b.pattern
	}
	return newMatcher(patterns)
}

// without drops the words that hold a forbidden sequence, and lightens those with a rare one.
func (a *automaton) without(bans []ban) (*automaton, error) {
	m := banMatcher(bans)
	allowed, err := a.transduce(func(state int32, x symbol) []move {
		next, matched := m.step(state, x)
		weight := 1.0
		for _, number := range matched {
			weight = min(weight, bans[number].factor)
		}
		if weight == 0 {
			return nil
		}
		return []move{{[]int32{x}, next, weight}}
	})
	return allowed, m.check(err)
}

// A writer turns what a rule says of a symbol into labels. Where no rule speaks, ruled is false.
type writer func(x symbol, piece string, ruled bool) []int32

// rewrite goes through each word once, from its start, and applies at each symbol the first rule that fits.
//
// Neither pass guesses. The first reads words backwards, and notes on each symbol the rules whose target and right
// context start there. The second reads them forwards, and picks among those by the left context.
func (a *automaton) rewrite(rules []rule, write writer) (*automaton, error) {
	noted, notes, err := a.noteCandidates(rules)
	if err != nil {
		return nil, err
	}
	lefts := make([]pattern, len(rules))
	for i, r := range rules {
		lefts[i] = r.left
	}
	m := newMatcher(lefts)

	type progress struct {
		matcher int32
		fitting string // the rules whose left context ends here
		owed    string // the pieces for the rest of a target, each ending in endOfPiece
	}
	states := numberingOf(progress{})
	rewritten, err := noted.transduce(func(state, label int32) []move {
		now, x := states.values[state], notes[label].symbol
		inner, fitting := m.step(now.matcher, x)
		if x == syllableBreak {
			fitting = slices.Compact(slices.Sorted(slices.Values(append(fitting, []rune(now.fitting)...))))
		}
		moveOn := func(piece string, ruled bool, owed string, weight float64) move {
			return move{write(x, piece, ruled), states.of(progress{inner, string(fitting), owed}), weight}
		}
		if now.owed != "" && x != syllableBreak {
			piece, owed, _ := strings.Cut(now.owed, endOfPiece)
			return []move{moveOn(piece, true, owed, 1)}
		}
		for _, number := range notes[label].candidates {
			r := &rules[number]
			if now.owed != "" || len(r.left) > 0 && !strings.ContainsRune(now.fitting, number) {
				continue
			}
			var moves []move
			for _, o := range r.outcomes {
				piece, owed, _ := strings.Cut(strings.Join(o.pieces, endOfPiece)+endOfPiece, endOfPiece)
				if len(r.target) == 0 {
					piece += string(x)
				}
				moves = append(moves, moveOn(piece, true, owed, o.weight))
			}
			return moves
		}
		return []move{moveOn("", false, now.owed, 1)}
	})
	return rewritten, m.check(err)
}

const endOfPiece = "\x00"

// A note is a symbol with the numbers of the rules that may apply at it.
type note struct {
	symbol     symbol
	candidates string
}

func (a *automaton) noteCandidates(rules []rule) (*automaton, []note, error) {
	aheads := make([]pattern, len(rules))
	for i, r := range rules {
		aheads[i] = slices.Concat(r.target, r.right).reversed()
	}
	m, notes := newMatcher(aheads), numberingOf[note]()
	noted, err := a.reversed().transduce(func(state int32, x symbol) []move {
		next, candidates := m.step(state, x)
		if x == wordStart { // nothing is inserted before it
			candidates = slices.DeleteFunc(candidates, func(number int32) bool { return len(rules[number].target) == 0 })
		}
		// A rule that is sure to fit hides the later ones, and leaving them out lets more states merge.
		if sure := slices.IndexFunc(candidates, func(number int32) bool { return len(rules[number].left) == 0 }); sure >= 0 {
			candidates = candidates[:sure+1]
		}
		return []move{{[]int32{notes.of(note{x, string(candidates)})}, next, 1}}
	})
	return noted.reversed(), notes.values, m.check(err)
}

// writeSounds is the writer of a sound change.
func writeSounds(x symbol, piece string, ruled bool) []int32 {
	if ruled {
		return []symbol(piece)
	}
	return []symbol{x}
}
