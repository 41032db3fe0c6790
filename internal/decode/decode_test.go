package decode

import (
	"context"
	"errors"
	"math"
	"reflect"
	"regexp/syntax"
	"slices"
	"strings"
	"testing"

	"github.com/wugsmith/wugsmith/internal/automaton"
	"github.com/wugsmith/wugsmith/internal/lmtest"
	"github.com/wugsmith/wugsmith/lm"
	"github.com/wugsmith/wugsmith/ngram"
)

var list = strings.Fields("ab abba abc acab baca bacca bab cab cabba cac cbc aab caab bcab")

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// newSearch looks among the words of up to six letters that match a pattern. It also lists them, best first.
func newSearch(t *testing.T, pattern string) (*Search, []Word) {
	model, _ := lmtest.NGram(t, ngram.Options{Order: 4}, list...)
	alphabet := model.Alphabet()
	within := must(automaton.Intersect(
		must(automaton.Length(alphabet, 1, 6)),
		must(automaton.Pattern(alphabet, must(syntax.Parse(pattern, syntax.Perl))))))
	var all []Word
	for _, word := range lmtest.AllWords(alphabet, 6) {
		if within.Allows(word) {
			all = append(all, Word{Text: alphabet.Decode(word), Score: plainScore(model, word)})
		}
	}
	slices.SortFunc(all, ByScore)
	admit := func(word []lm.Token, _ float64) (string, bool) { return alphabet.Decode(word), true }
	return &Search{Model: model, Within: within, Admit: admit}, all
}

func plainScore(model lm.Model, word []lm.Token) (score float64) {
	edge := lm.Start(model)
	for _, t := range append(slices.Clone(word), lm.Boundary) {
		model.Step([]lm.Edge{edge})
		score -= float64(edge.LogProbs[t])
		edge.From, edge.To, edge.Token = edge.To, edge.From, t
	}
	return score
}

// poorGuide knows nothing of the model, so that the corrections have work to do.
func poorGuide(s *Search) *Guide { return NewSketch(s.Model.Alphabet(), nil).Guide(s.Within) }

func TestScoresAndSurprises(t *testing.T) {
	s, _ := newSearch(t, "")
	words := lmtest.AllWords(s.Model.Alphabet(), 6)
	words = append(words, words[:50]...)
	slices.Reverse(words)
	scores, surprises := must(Scores(t.Context(), s.Model, 4, words)), must(Surprises(t.Context(), s.Model, 4, words))
	for i, word := range words {
		sum := 0.0
		for _, nats := range surprises[i] {
			sum += nats
		}
		if want := plainScore(s.Model, word); scores[i] != want || sum != want {
			t.Fatalf("%v scores %v and its surprises sum to %v, want %v", word, scores[i], sum, want)
		}
	}
}

func TestBestAgreesWithBruteForce(t *testing.T) {
	for _, pattern := range []string{"", "cc$", "^b.*a.$"} {
		s, all := newSearch(t, pattern)
		spell := s.Admit
		s.Admit = func(word []lm.Token, score float64) (string, bool) {
			text, _ := spell(word, score)
			return text, !slices.Contains(list, text)
		}
		all = slices.DeleteFunc(all, func(w Word) bool { return slices.Contains(list, w.Text) })
		for _, n := range []int{1, 30, 5000} {
			got := must(s.Best(t.Context(), n))
			if !slices.Equal(got.Words, all[:min(n, len(all))]) || n > len(all) && !got.Exhausted {
				t.Errorf("%q, best %d: got %v", pattern, n, got)
			}
		}
	}
}

// The first word of a draw must follow the model given the constraint, and the second the same without the first.
func TestDrawsFollowTheModel(t *testing.T) {
	for _, pattern := range []string{"^ca", "cc$", "^.{4}$"} {
		s, all := newSearch(t, pattern)
		opts := DrawOptions{N: 2, Temperature: 1, KeepAwkward: true}
		if pattern != "^ca" {
			opts.Guide = poorGuide(s)
		}
		const trials = 2000
		counts := [2]map[string]float64{{}, {}}
		for opts.Seed = range uint64(trials) {
			for place, word := range must(s.Draw(t.Context(), opts)).Words {
				counts[place][word.Text]++
			}
		}
		total := 0.0
		for _, word := range all {
			total += math.Exp(-word.Score)
		}
		for _, word := range all[:10] {
			first, second := math.Exp(-word.Score)/total, 0.0
			for _, other := range all {
				if p := math.Exp(-other.Score) / total; other != word {
					second += p * first / (1 - p)
				}
			}
			for place, p := range []float64{first, second} {
				if got := counts[place][word.Text]; math.Abs(got-trials*p) > 4*math.Sqrt(trials*p) {
					t.Errorf("%q: %s came in place %d %v times, want about %.0f", pattern, word.Text, place, got, trials*p)
				}
			}
		}
	}
}

func TestTallyCountsRepeats(t *testing.T) {
	s, all := newSearch(t, "")
	const draws = 1_000_000
	for i, word := range must(s.Tally(t.Context(), DrawOptions{N: draws, Temperature: 1, KeepAwkward: true})).Words[:5] {
		if want := draws * math.Exp(-all[i].Score); word.Text != all[i].Text || math.Abs(word.Draws/want-1) > 0.1 {
			t.Errorf("%s came up %.0f times, want %s about %.0f times", word.Text, word.Draws, all[i].Text, want)
		}
	}
}

func TestCeiling(t *testing.T) {
	s, all := newSearch(t, "")
	s.Ceiling = all[20].Score
	if best := must(s.Best(t.Context(), 50)); !best.Exhausted || !slices.Equal(best.Words, all[:21]) {
		t.Errorf("got %+v", best)
	}
	got := must(s.Tally(t.Context(), DrawOptions{N: 1 << 30, Temperature: 1}))
	if !got.Exhausted || len(got.Words) != 21 || got.Prefixes > 100 {
		t.Errorf("got %+v", got)
	}
}

func TestAwkwardLettersComeLast(t *testing.T) {
	s, _ := newSearch(t, "")
	s.Model, _ = lmtest.NGram(t, ngram.Options{Order: 1, Smoothing: ngram.NoSmoothing}, strings.Repeat("ab", 8)+"c", "ab", "ba")
	s.Model = rareLetter{s.Model}
	withC := func(opts DrawOptions) (n int) {
		opts.Temperature = 1
		for _, word := range must(s.Tally(t.Context(), opts)).Words {
			if strings.Contains(word.Text, "c") {
				n++
				if word.Awkward == opts.KeepAwkward {
					t.Errorf("%s: Awkward is %v", word.Text, word.Awkward)
				}
			}
		}
		return n
	}
	if natural, smooth := withC(DrawOptions{N: 20_000, KeepAwkward: true}), withC(DrawOptions{N: 20_000}); smooth*10 >= natural {
		t.Errorf("%d awkward words naturally, and %d by default", natural, smooth)
	}
	if withC(DrawOptions{N: 1 << 30}) == 0 {
		t.Error("awkward words are out of reach")
	}
}

// rareLetter makes the last letter a tenth as likely.
type rareLetter struct{ lm.Model }

func (m rareLetter) Step(edges []lm.Edge) {
	m.Model.Step(edges)
	for _, edge := range edges {
		edge.LogProbs[len(edge.LogProbs)-1] -= math.Ln10
	}
}

func TestDrawIgnoresThreads(t *testing.T) {
	s, _ := newSearch(t, "a")
	opts := DrawOptions{N: 600, Seed: 7, Temperature: 1, Guide: poorGuide(s)}
	s.Threads = 1
	want := must(s.Draw(t.Context(), opts))
	for _, s.Threads = range []int{2, 7} {
		if !reflect.DeepEqual(must(s.Draw(t.Context(), opts)), want) {
			t.Errorf("%d threads drew other words than one", s.Threads)
		}
	}
}

func TestDrawFindsEveryWordAtAnyTemperature(t *testing.T) {
	s, all := newSearch(t, "^c.{0,3}$")
	for _, temperature := range []float64{0.1, 1, 100} {
		got := must(s.Draw(t.Context(), DrawOptions{N: 1000, Temperature: temperature}))
		slices.SortFunc(got.Words, ByScore)
		same := func(a, b Word) bool { return a.Text == b.Text && a.Score == b.Score }
		if !got.Exhausted || !slices.EqualFunc(got.Words, all, same) {
			t.Errorf("at %v: got %d of %d words, exhausted %v", temperature, len(got.Words), len(all), got.Exhausted)
		}
	}
}

func TestDrawGivesUpAndStops(t *testing.T) {
	s, _ := newSearch(t, "")
	s.Within = must(automaton.Length(s.Model.Alphabet(), 1, 100))
	s.Admit = func([]lm.Token, float64) (string, bool) { return "", false }
	opts := DrawOptions{N: 1_000_000, Temperature: 1}
	if got := must(s.Draw(t.Context(), opts)); len(got.Words) > 0 || got.Exhausted {
		t.Errorf("got %v", got)
	}
	ctx, cancel := context.WithCancel(t.Context())
	s.Admit = func([]lm.Token, float64) (string, bool) { cancel(); return "", false }
	_, drawErr := s.Draw(ctx, opts)
	_, bestErr := s.Best(ctx, 10)
	if !errors.Is(drawErr, context.Canceled) || !errors.Is(bestErr, context.Canceled) {
		t.Errorf("got %v and %v", drawErr, bestErr)
	}
}

// The prospect at the start is the chance, under the sketch, of all the allowed words together.
func TestGuideSumsTheWaysThrough(t *testing.T) {
	s, all := newSearch(t, "bc.?$")
	alphabet := s.Model.Alphabet()
	var words [][]lm.Token
	for _, word := range list {
		words = append(words, must(alphabet.Encode(word)))
	}
	sketch := NewSketch(alphabet, words)
	want := 0.0
	for _, word := range all {
		chance, context := 1.0, 0
		for n, token := range append(must(alphabet.Encode(word.Text)), lm.Boundary) {
			gram := context*sketch.groups + int(sketch.groupOf[token])
			if chance /= 1 + (sketch.ending(n)-1)*sketch.chances[2][context*sketch.groups]; token == lm.Boundary {
				chance *= sketch.ending(n)
			}
			chance, context = chance*sketch.chances[2][gram], gram%(sketch.groups*sketch.groups)
		}
		want += chance
	}
	if got := sketch.Guide(s.Within).prospect(automaton.Start, 0); math.Abs(got/want-1) > 1e-9 {
		t.Errorf("got %v, want %v", got, want)
	}
}
