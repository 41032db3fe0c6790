package phonotactics

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// The signs that stand apart from words, in the notation for sounds and in the letters of a spelling.
const (
	notation = "(){},>/_|*!#.=-"
	lettered = "{},"
)

const maxWeight = 1e9

var (
	weightPattern = regexp.MustCompile(`^:\d+(\.\d+)?`)
	// A digit or a percent sign can be a phoneme, so these slips would otherwise pass unnoticed.
	slippedWeight = regexp.MustCompile(`:\s+\d+|:[\d.]+%|:\d+,\d+([^\d:]|$)`)
)

// A scanner hands out the words, signs and weights of a value. After a mistake it has no more.
type scanner struct {
	*reader
	tokens []text
	taken  []string
	line   int // of the last token handed out
	depth  int // of brackets
	// inTarget keeps "." and "!" from matching the edges of a word, as they do elsewhere.
	inTarget bool
}

// scan splits texts into tokens, with a comma between one text and the next.
func (r *reader) scan(signs string, texts ...text) *scanner {
	s := &scanner{reader: r}
	for i, t := range texts {
		if i > 0 {
			s.tokens = append(s.tokens, text{",", t.line})
		} else {
			s.line = t.line
		}
		if at := slippedWeight.FindStringIndex(t.string); at != nil {
			r.fail(t.line+strings.Count(t.string[:at[0]], "\n"), fmt.Sprintf("%q is unclear as a weight", strings.TrimSpace(t.string[at[0]:at[1]])),
				`write one as in "a:1.5", and put a space after a comma between choices`)
		}
		for rest := strings.ReplaceAll(t.string, "∅", "-"); rest != ""; {
			n := tokenLength(rest, signs)
			if first, _ := utf8.DecodeRuneInString(rest); !unicode.IsSpace(first) {
				s.tokens = append(s.tokens, text{rest[:n], t.line})
			} else if first == '\n' {
				t.line++
			}
			rest = rest[n:]
		}
	}
	return s
}

func tokenLength(s, signs string) int {
	if signs == notation && strings.HasPrefix(s, "...") {
		return len("...")
	}
	if isWeight(s) {
		return len(weightPattern.FindString(s))
	}
	for i, c := range s {
		if apart := unicode.IsSpace(c) || strings.ContainsRune(signs, c); apart && i == 0 {
			return utf8.RuneLen(c)
		} else if apart || isWeight(s[i:]) {
			return i
		}
	}
	return len(s)
}

// isWeight tells a weight from the colon that some write for a long sound.
func isWeight(token string) bool {
	return len(token) > 1 && token[0] == ':' && '0' <= token[1] && token[1] <= '9'
}

// peek returns the next token, or "" at the end.
func (s *scanner) peek() string {
	if len(s.tokens) == 0 || s.err != nil {
		return ""
	}
	return s.tokens[0].string
}

func (s *scanner) next() text {
	if s.peek() == "" {
		return text{"", s.line}
	}
	return s.split(len(s.peek()))
}

// split hands out the first n bytes of the next token.
func (s *scanner) split(n int) text {
	token := s.tokens[0]
	if s.tokens[0].string = token.string[n:]; n == len(token.string) {
		s.tokens = s.tokens[1:]
	}
	s.line, s.taken = token.line, append(s.taken, token.string[:n])
	return text{token.string[:n], token.line}
}

func (s *scanner) take(token string) bool {
	if s.peek() != token {
		return false
	}
	s.next()
	return true
}

// atWord reports whether a word comes next, and not a sign of the notation, a weight or the end.
func (s *scanner) atWord() bool {
	token := s.peek()
	return token != "" && !isWeight(token) && !strings.Contains(notation, token[:1])
}

// atEnd reports whether a sequence ends here: with the text, at its weight, or at one of the signs.
func (s *scanner) atEnd(signs ...string) bool {
	return s.peek() == "" || isWeight(s.peek()) || slices.Contains(signs, s.peek())
}

// close takes a closing bracket or, given "", checks that nothing is left.
func (s *scanner) close(bracket string) {
	switch found := s.next(); found.string {
	case bracket:
	case "":
		s.fail(found.line, "a bracket is still open", fmt.Sprintf("add %q", bracket))
	default:
		s.misplaced(found)
	}
}

func (s *scanner) misplaced(token text) {
	switch {
	case token.string == "":
		s.fail(token.line, "a phoneme or a class is missing at the end", `add one, or write "-" for nothing`)
	case isWeight(token.string):
		s.fail(token.line, fmt.Sprintf("the weight %q cannot stand here", token.string),
			`a weight ends an alternative, as in "C V:3, V"`)
	default:
		s.fail(token.line, fmt.Sprintf("%q cannot stand here", token.string), "remove it, or see the notation in docs/rules.md")
	}
}

// weight takes a weight, if one comes next.
func (s *scanner) weight(otherwise float64) (weight float64, given bool) {
	if !isWeight(s.peek()) {
		return otherwise, false
	}
	token := s.next()
	weight, err := strconv.ParseFloat(token.string[1:], 64)
	if err != nil || weight > maxWeight || weight != 0 && weight < 1/maxWeight {
		s.fail(token.line, fmt.Sprintf("the weight %s is out of range", token.string[1:]), "keep it within nine digits of the point")
	}
	return weight, true
}

// weighted reads items and their weights up to a closing bracket, and returns the weights scaled to sum to 1.
// Where no item has one they fall off as the sounds of natural languages do, by Gusein-Zade's law.
func (s *scanner) weighted(bracket string, item func()) []float64 {
	var weights []float64
	explicit := false
	for s.peek() != bracket && s.peek() != "" {
		item()
		weight, given := s.weight(1)
		weights, explicit = append(weights, weight), explicit || given
		for s.take(",") {
			continue
		}
	}
	s.close(bracket)
	total := 0.0
	for i := range weights {
		if !explicit {
			weights[i] = math.Log(float64(len(weights)+1) / float64(i+1))
		}
		total += weights[i]
	}
	if total == 0 {
		s.fail(s.line, "there is nothing to choose from", `give a choice with a weight above 0; "-" stands for nothing`)
	}
	for i := range weights {
		weights[i] /= total
	}
	return weights
}
