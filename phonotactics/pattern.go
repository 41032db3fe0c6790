package phonotactics

import "slices"

// A symbol is a phoneme's number, or one of the marks below. A word is wordStart, its syllables with
// syllableBreak between them, and wordEnd. Symbols are runes so that a run of them can be a string.
type symbol = rune

const (
	wordStart symbol = iota + 1
	wordEnd
	syllableBreak
	firstPhoneme

	maxPhonemes = 500
)

type symbolSet [(firstPhoneme + maxPhonemes + 63) / 64]uint64

func (s *symbolSet) has(x symbol) bool { return s[x/64]>>(x%64)&1 != 0 }

// An element is one place in a pattern.
type element struct {
	members           []symbol // in the order of the file
	set               symbolSet
	optional, repeats bool
	echo              bool // stands for the same phoneme as the element before, until expand settles which
}

func oneOf(members ...symbol) element {
	var e element
	for _, x := range members {
		if !e.set.has(x) {
			e.members = append(e.members, x)
			e.set[x/64] |= 1 << (x % 64)
		}
	}
	return e
}

// A pattern matches a run of symbols. It passes over any syllable break between two of its elements.
type pattern []element

func (p pattern) reversed() pattern {
	p = slices.Clone(p)
	slices.Reverse(p)
	return p
}

func (p pattern) matchesNothing() bool {
	return !slices.ContainsFunc(p, func(e element) bool { return !e.optional })
}

// expand returns a pattern for each way to settle the chosen elements, and those that are echoed, on one member.
// It returns nil if there are more than maxExpansion.
func (p pattern) expand(chosen func(place int) bool) []pattern {
	all := []pattern{nil}
	for i, e := range p {
		var longer []pattern
		for _, start := range all {
			switch start = slices.Clip(start); {
			case e.echo:
				longer = append(longer, append(start, start[i-1]))
			case chosen(i) || i+1 < len(p) && p[i+1].echo:
				for _, x := range e.members {
					longer = append(longer, append(start, oneOf(x)))
				}
			default:
				longer = append(longer, append(start, e))
			}
			if len(longer) > maxExpansion {
				return nil
			}
		}
		all = longer
	}
	return all
}

const maxExpansion = 2000

// A matcher looks for many patterns at once, anywhere in a string. Its state is the set of places at which
// some pattern's match could go on; state 0 is the empty set.
type matcher struct {
	places []place
	firsts map[symbol][]rune // the places at which a symbol starts a match
	states *numbering[string]
	work   int // places looked at; past maxMatching the answers are void, and check says so
}

// A place is an element of a pattern, or the pattern's end.
type place struct {
	*element // nil at the end
	pattern  int32
}

// newMatcher takes patterns of which the empty ones never match.
func newMatcher(patterns []pattern) *matcher {
	m := &matcher{firsts: map[symbol][]rune{}, states: numberingOf("")}
	for number, p := range patterns {
		first := true
		for i := range p {
			if first {
				for _, x := range p[i].members {
					m.firsts[x] = append(m.firsts[x], rune(len(m.places)))
				}
			}
			first = first && p[i].optional
			m.places = append(m.places, place{&p[i], int32(number)})
		}
		m.places = append(m.places, place{nil, int32(number)})
	}
	return m
}

const (
	maxPlaces   = 50_000 // keeps the number of a place below the surrogates, which a string cannot hold
	maxMatching = 20_000_000
)

// check returns the error of a pass that used the matcher.
func (m *matcher) check(err error) error {
	if m.work > maxMatching {
		return errTooLarge
	}
	return err
}

// step reads a symbol, and returns the next state and the patterns, in order, whose match ends with that symbol.
func (m *matcher) step(state int32, x symbol) (next int32, matched []int32) {
	if m.work > maxMatching {
		return 0, nil
	}
	var places []rune
	pass := func(at rune) {
		if m.places[at].repeats {
			places = append(places, at)
		}
		for at++; m.places[at].element != nil; at++ {
			if places = append(places, at); !m.places[at].optional {
				return
			}
		}
		matched = append(matched, m.places[at].pattern)
	}
	for _, at := range m.states.values[state] {
		if x == syllableBreak {
			places = append(places, at)
		}
		if m.places[at].set.has(x) {
			pass(at)
		}
	}
	for _, at := range m.firsts[x] {
		pass(at)
	}
	m.work += len(m.states.values[state]) + len(places) + len(matched)
	slices.Sort(places)
	slices.Sort(matched)
	return m.states.of(string(slices.Compact(places))), slices.Compact(matched)
}

// find returns the first pattern to match in a word, and the place of the match's last symbol.
func (m *matcher) find(word []symbol) (pattern, end int, found bool) {
	var state int32
	for end, x := range word {
		var matched []int32
		if state, matched = m.step(state, x); len(matched) > 0 {
			return int(matched[0]), end, true
		}
	}
	return 0, 0, false
}
