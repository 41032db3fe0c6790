package phonotactics

import "slices"

// A choice is a class, a part or a set of syllable shapes: weighted alternatives, each a sequence of choices.
// A choice of one symbol has none.
type choice struct {
	symbol       symbol
	alternatives []alternative
}

type alternative struct {
	sequence []*choice
	weight   float64 // those of a choice sum to 1
}

// A grammar says how syllables make words.
type grammar struct {
	first, middle, last, only *choice
	counts                    []float64 // the weight of each number of syllables
	line                      int
}

// compile returns the automaton of the words before any rule acts on them.
func (g *grammar) compile() (*automaton, error) {
	b := &choiceBuilder{newBuilder(), map[continued]tail{}}
	end := b.before(&choice{symbol: wordEnd}, finished)
	// After each syllable the word ends or goes on. Choosing its length at the start would give the same weights,
	// but every prefix would then have a parse for each length.
	var rest tail
	for n := len(g.counts) - 1; n >= 1; n-- {
		closing, open := g.last, g.middle
		if n == 1 {
			closing, open = g.only, g.first
		}
		from := len(b.pending)
		b.link(nil, g.counts[n], b.before(closing, end))
		b.link(nil, 1, b.before(open, b.before(&choice{symbol: syllableBreak}, rest)))
		rest = b.factor(b.seal(from))
	}
	return b.finish(b.before(&choice{symbol: wordStart}, rest))
}

type choiceBuilder struct {
	*builder
	built map[continued]tail
}

type continued struct {
	choice *choice
	next   int32
}

// before returns the strings of a choice followed by those of next.
func (b *choiceBuilder) before(c *choice, next tail) tail {
	if next.mass == 0 || b.err != nil {
		return tail{}
	}
	t, ok := b.built[continued{c, next.state}]
	if !ok {
		from := len(b.pending)
		if c.alternatives == nil {
			b.link([]int32{c.symbol}, 1, tail{next.state, 1})
		}
		for _, alt := range c.alternatives {
			rest := tail{next.state, 1}
			for _, item := range slices.Backward(alt.sequence) {
				rest = b.before(item, rest)
			}
			b.link(nil, alt.weight, rest)
		}
		t = b.factor(b.seal(from))
		b.built[continued{c, next.state}] = t
		b.work += stepWork
	}
	return tail{t.state, t.mass * next.mass}
}

// factor returns the same strings from a state that has one arc for each symbol. Alternatives that start alike then
// make one parse of a prefix, not many. Going deeper than one symbol could make the automaton explode.
func (b *choiceBuilder) factor(t tail) tail {
	from := len(b.pending)
	for arcs := b.arcs[t.state]; len(arcs) > 0; {
		label, union := arcs[0].label, len(b.pending)
		if len(arcs) == 1 || arcs[1].label != label {
			b.link([]int32{label}, t.mass, tail{arcs[0].to, arcs[0].weight})
			arcs = arcs[1:]
			continue
		}
		for ; len(arcs) > 0 && arcs[0].label == label; arcs = arcs[1:] {
			b.link(nil, arcs[0].weight, tail{arcs[0].to, 1})
		}
		b.link([]int32{label}, t.mass, b.seal(union))
	}
	return b.seal(from)
}
