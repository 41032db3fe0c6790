package phonotactics

import (
	"math"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/wugsmith/wugsmith/lm"
)

// A pair is one symbol and the letters that stand for it.
type pair [2]string

// The sides of a pair.
const (
	sounds = iota
	letters
)

// A transducer holds the words of a language in one spelling. Its labels are the numbers of pairs.
type transducer struct {
	*automaton
	pairs []pair
}

// spell writes the words. A phoneme that no rule covers is written as its name.
func spell(words *automaton, rules []rule, names []string) (*transducer, error) {
	pairs := numberingOf[pair]()
	spelled, err := words.rewrite(rules, func(x symbol, piece string, ruled bool) []int32 {
		if !ruled {
			piece = names[x]
		}
		return []int32{pairs.of(pair{string(x), piece})}
	})
	if err != nil {
		return nil, err
	}
	t := &transducer{spelled, pairs.values}
	for _, p := range t.pairs {
		if mayCombine(p[letters]) {
			return t.composed()
		}
	}
	return t, nil
}

func mayCombine(s string) bool { return s != "" && !norm.NFC.PropertiesString(s).BoundaryBefore() }

// composed joins each accent to the letter before it, so that words are in NFC as users' words are.
func (t *transducer) composed() (*transducer, error) {
	pairs, accents := numberingOf[pair](), numberingOf("")
	backwards, err := t.reversed().transduce(func(state, label int32) []move {
		p, held := t.pairs[label], ""
		p[letters] = norm.NFC.String(p[letters] + accents.values[state])
		if mayCombine(p[letters]) && p[sounds] != string(wordStart) {
			p[letters], held = "", p[letters]
		}
		return []move{{[]int32{pairs.of(p)}, accents.of(held), 1}}
	})
	return &transducer{backwards.reversed(), pairs.values}, err
}

// project forgets the sounds. It returns an automaton over tokens whose words end with the boundary.
func (t *transducer) project() (*automaton, *lm.Alphabet, error) {
	var written []string
	for _, p := range t.pairs {
		written = append(written, p[letters])
	}
	alphabet, err := lm.AlphabetOf(written)
	if err != nil {
		return nil, nil, errNoWords
	}
	const blank, begun = 0, 1 // a word needs a letter
	projected, err := t.transduce(func(state, label int32) []move {
		var labels []int32
		tokens, _ := alphabet.Encode(t.pairs[label][letters]) // the alphabet was made from them
		for _, token := range tokens {
			labels, state = append(labels, int32(token)), begun
		}
		if t.pairs[label][sounds] == string(wordEnd) {
			if state == blank {
				return nil
			}
			labels = append(labels, int32(lm.Boundary))
		}
		return []move{{labels, state, 1}}
	})
	return projected, alphabet, err
}

// bestParse returns the most probable path that has the text on one side, or nil.
func (t *transducer) bestParse(text string, side int) (path []pair) {
	type point struct{ state, read int32 }
	type way struct {
		weight float64
		first  *arc
	}
	ways := map[point]way{}
	var best func(at point) float64
	best = func(at point) float64 {
		rest := text[at.read:]
		if at.state == t.final && rest == "" {
			return 1
		}
		w, ok := ways[at]
		if ok {
			return w.weight
		}
		for i := range t.arcs[at.state] {
			out := &t.arcs[at.state][i]
			piece := t.pairs[out.label][side]
			if piece != "" && (rest == "" || piece[0] != rest[0]) || !strings.HasPrefix(rest, piece) {
				continue
			}
			if after := best(point{out.to, at.read + int32(len(piece))}); after > 0 {
				if weight := max(out.weight*after, math.SmallestNonzeroFloat64); weight > w.weight {
					w = way{weight, out}
				}
			}
		}
		ways[at] = w
		return w.weight
	}
	at := point{t.start, 0}
	if best(at) == 0 {
		return nil
	}
	for at.state != t.final {
		out := ways[at].first
		path = append(path, t.pairs[out.label])
		at = point{out.to, at.read + int32(len(t.pairs[out.label][side]))}
	}
	return path
}

func join(path []pair, side int) string {
	var text strings.Builder
	for _, p := range path {
		text.WriteString(p[side])
	}
	return text.String()
}
