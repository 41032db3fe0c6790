package automaton

import (
	"regexp/syntax"
	"slices"

	"github.com/wugsmith/wugsmith/lm"
)

// Pattern allows the words in which a regular expression finds a match, as grep would.
// It sees the letters side by side, or with spaces between them if the alphabet has those.
func Pattern(alphabet *lm.Alphabet, re *syntax.Regexp) (*Automaton, error) {
	prog, err := syntax.Compile(re.Simplify())
	if err != nil {
		return nil, err
	}
	const maxInstructions = 5000
	if len(prog.Inst) > maxInstructions {
		return nil, ErrTooLarge
	}
	m := matcher{prog, make([]bool, len(prog.Inst))}
	letters := alphabet.Letters()
	key := func(t lm.Token) string { return m.signature(letters[t]) }
	if re.Op == syntax.OpEmptyMatch { // spares a vocabulary of words the signatures
		key = func(lm.Token) string { return "" }
	}
	return explore(
		classify(len(letters), key),
		threads{last: edgeOfText},
		func(s threads, t lm.Token) (threads, bool) {
			if t == lm.Boundary {
				return s, m.step(s, edgeOfText).matched
			}
			if alphabet.Spaced() && s.last != edgeOfText {
				s = m.step(s, ' ')
			}
			for _, r := range letters[t] {
				s = m.step(s, r)
			}
			return s, true
		})
}

const edgeOfText rune = -1 // as syntax.EmptyOpContext spells it

// threads is the state of a search for a pattern.
type threads struct {
	at      string // the instructions to run next, in order, each as a rune so that states compare
	last    rune   // stands for the previous character, of which ^ and \b need only the kind
	matched bool
}

type matcher struct {
	prog *syntax.Prog
	seen []bool // scratch, by instruction
}

// step runs the threads, and a new one from the pattern's start, up to and over one character.
func (m matcher) step(s threads, r rune) threads {
	if s.matched {
		return s
	}
	around := syntax.EmptyOpContext(s.last, r)
	clear(m.seen)
	var next []rune
	for todo := append([]rune(s.at), rune(m.prog.Start)); len(todo) > 0; {
		pc := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		if m.seen[pc] {
			continue
		}
		m.seen[pc] = true
		switch inst := &m.prog.Inst[pc]; inst.Op {
		case syntax.InstMatch:
			return threads{matched: true}
		case syntax.InstAlt, syntax.InstAltMatch:
			todo = append(todo, rune(inst.Out), rune(inst.Arg))
		case syntax.InstCapture, syntax.InstNop:
			todo = append(todo, rune(inst.Out))
		case syntax.InstEmptyWidth:
			if syntax.EmptyOp(inst.Arg)&^around == 0 {
				todo = append(todo, rune(inst.Out))
			}
		default:
			if inst.MatchRune(r) {
				next = append(next, rune(inst.Out))
			}
		}
	}
	slices.Sort(next)
	return threads{at: string(slices.Compact(next)), last: kindOf(r)}
}

// signature is equal for letters that the pattern cannot tell apart.
func (m matcher) signature(letter string) string {
	var signature []rune
	for _, r := range letter {
		for pc := range m.prog.Inst {
			if m.prog.Inst[pc].MatchRune(r) {
				signature = append(signature, rune(pc))
			}
		}
		signature = append(signature, 0, kindOf(r)) // instruction 0 always fails, so it can separate
	}
	return string(signature)
}

func kindOf(r rune) rune {
	if syntax.IsWordChar(r) {
		return 'a'
	}
	return ' '
}
