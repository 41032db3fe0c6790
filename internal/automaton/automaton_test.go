package automaton

import (
	"errors"
	"math/rand/v2"
	"regexp"
	"regexp/syntax"
	"testing"

	"github.com/wugsmith/wugsmith/internal/lmtest"
	"github.com/wugsmith/wugsmith/lm"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// One letter is two characters, as a phoneme may be.
var alphabet = must(lm.NewAlphabet([]string{"", "a", "b", "é", "-", "ch"}))

func pattern(source string) (*Automaton, error) {
	return Pattern(alphabet, must(syntax.Parse(source, syntax.Perl)))
}

func randomPattern(r *rand.Rand, depth int) string {
	if depth == 0 {
		atoms := []string{"a", "b", "é", "(?i:É)", "c", "h", ".", "[^a]", `\pL`, "^", "$", `\b`, `\B`, "z"}
		return atoms[r.IntN(len(atoms))]
	}
	a, b := randomPattern(r, depth-1), randomPattern(r, r.IntN(depth))
	forms := []string{a + b, b + a, "(" + a + "|" + b + ")", "(?:" + a + ")*", "(?:" + a + "){2,3}", "(?:" + a + ")?" + b}
	return forms[r.IntN(len(forms))]
}

func TestIntersectionsAgreeWithRegexp(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	words := lmtest.AllWords(alphabet, 4)
	for range 300 {
		first, second := randomPattern(r, 3), randomPattern(r, 2)
		a := must(Intersect(must(Length(alphabet, 2, 4)), must(pattern(first)), must(pattern(second))))
		re1, re2 := regexp.MustCompile(first), regexp.MustCompile(second)
		allowed := 0
		for _, word := range words {
			text := alphabet.Decode(word)
			want := len(word) >= 2 && re1.MatchString(text) && re2.MatchString(text)
			if a.Allows(word) != want {
				t.Fatalf("%s and %s on %q: got %v", first, second, text, !want)
			}
			if want {
				allowed++
			}
		}
		if a.Empty() != (allowed == 0) {
			t.Fatalf("%s and %s allow %d words, but Empty is %v", first, second, allowed, a.Empty())
		}
		checkNoDeadEnds(t, a)
	}
}

// The guide relies on letters leading to higher states, and the walks on every state leading on.
func checkNoDeadEnds(t *testing.T, a *Automaton) {
	for s := range State(a.Len()) {
		leadsOn := false
		for token := range lm.Token(alphabet.Len()) {
			next := a.Next(s, token)
			if next != Dead && token != lm.Boundary && next <= s {
				t.Fatalf("state %d leads back to %d", s, next)
			}
			leadsOn = leadsOn || next != Dead
		}
		if !leadsOn {
			t.Fatalf("state %d is a dead end", s)
		}
	}
}

func TestOverlap(t *testing.T) {
	source := []lm.Token{1, 2, 1}
	for places := range 4 {
		a := must(Overlap(alphabet, source, places))
		for _, word := range lmtest.AllWords(alphabet, 4) {
			same := 0
			for i := range min(len(word), len(source)) {
				if word[i] == source[i] {
					same++
				}
			}
			if want := len(word) == len(source) && same == places; a.Allows(word) != want {
				t.Fatalf("%v in %d places: got %v", word, places, !want)
			}
		}
	}
}

func TestExplosivePatternIsRefused(t *testing.T) {
	if _, err := pattern("a.{30}$"); !errors.Is(err, ErrTooLarge) {
		t.Fatalf("got %v", err)
	}
}
