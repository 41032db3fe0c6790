package wugsmith

import (
	"cmp"
	"context"
	"errors"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/wugsmith/wugsmith/corpus"
	"github.com/wugsmith/wugsmith/internal/edit"
	"github.com/wugsmith/wugsmith/internal/lmtest"
	"github.com/wugsmith/wugsmith/ngram"
)

func TestSampleMeetsItsConstraints(t *testing.T) {
	m := englishChain(t)
	for pattern, c := range map[string]Constraints{
		`^[a-z]+$`:           {},
		`^z.{7}ible$`:        {Len: Length{12, 12}, Prefix: "Z", Suffix: "ible"},
		`^xq`:                {Prefix: "xq"},
		`ph.*oo|oo.*ph`:      {Contains: []string{"ph", "oo"}},
		`^[a-eklm]{4,6}$`:    {Letters: "a-e, klm", Len: Length{4, 6}},
		`^[^aeiou]{2}.[xz]$`: {Match: `^[^AEIOU]{2}.[xz]$`},
		`^.{40}$`:            {Len: Length{40, 40}},
	} {
		words := must(m.Sample(t.Context(), SampleOptions{N: 100, Temperature: 0.9, Constraints: c}))
		if distinct := corpus.NewSet(texts(words)).Len(); len(words) != 100 || distinct != 100 {
			t.Errorf("%s: %d words, %d distinct", pattern, len(words), distinct)
		}
		for i, again := range must(m.Score(t.Context(), texts(words), ScoreOptions{})) {
			if again.Word != words[i] || again.Real || !regexp.MustCompile(pattern).MatchString(again.Text) {
				t.Errorf("%s: drew %#v, which scores as %#v", pattern, words[i], again.Word)
			}
		}
	}
}

func meanScore(words []Word) (mean float64) {
	for _, word := range words {
		mean += word.Score / float64(len(words))
	}
	return mean
}

func TestConstrainedWordsAreAsPlausibleAsRejectionSamples(t *testing.T) {
	m := englishChain(t)
	free := must(m.Sample(t.Context(), SampleOptions{N: 100_000, Seed: 1}))
	for pattern, c := range map[string]Constraints{`ous$`: {Suffix: "ous"}, `^.{5}$`: {Len: Length{5, 5}}} {
		meets := regexp.MustCompile(pattern)
		kept := slices.DeleteFunc(slices.Clone(free), func(word Word) bool { return !meets.MatchString(word.Text) })
		steered := must(m.Sample(t.Context(), SampleOptions{N: len(kept), Seed: 2, Constraints: c}))
		if got, want := meanScore(steered), meanScore(kept); math.Abs(got-want) > 0.5 {
			t.Errorf("%s: mean score %.2f, and %.2f by rejection", pattern, got, want)
		}
	}
}

func TestTemperature(t *testing.T) {
	previous := 0.0
	for _, temperature := range []float64{0.01, 0.7, 1, 1.5, 100} {
		mean := meanScore(must(englishChain(t).Sample(t.Context(), SampleOptions{N: 100, Temperature: temperature})))
		if mean <= previous && temperature != 0.7 { // the coldest model loops, and its long words score badly
			t.Errorf("at %v the mean score falls to %.2f from %.2f", temperature, mean, previous)
		}
		previous = mean
	}
}

func TestFilters(t *testing.T) {
	m := englishChain(t)
	short := SampleOptions{N: 60, Constraints: Constraints{Len: Length{5, 6}}}
	first := texts(must(m.Sample(t.Context(), short)))

	for _, word := range must(m.WithKnown(corpus.NewSet(first)).WithBlocked(corpus.NewSet([]string{"er"})).Sample(t.Context(), short)) {
		if slices.Contains(first, word.Text) || strings.Contains(word.Text, "er") {
			t.Errorf("%s is known or blocked", word)
		}
	}

	short.Filter = Filter{AllowReal: true}
	if !slices.ContainsFunc(must(m.Sample(t.Context(), short)), func(word Word) bool { return word.Real }) {
		t.Error("AllowReal gave no real word")
	}

	short.Filter = Filter{Plausibility: Band{20, 30}}
	for _, word := range must(m.Score(t.Context(), texts(must(m.Sample(t.Context(), short))), ScoreOptions{Percentile: true})) {
		if word.Percentile < 20 || word.Percentile > 30 {
			t.Errorf("%s is at percentile %v", word, word.Percentile)
		}
	}

	few := slices.Collect(some(corpus.English().Words, 2000))
	short.Filter = Filter{Distance: 3}
	for _, word := range must(chainOf(t, 3, few...).Sample(t.Context(), short)) {
		if i := slices.IndexFunc(few, func(other string) bool { return edit.Distance(word.Text, other) < 3 }); i >= 0 {
			t.Errorf("%s is near %s", word, few[i])
		}
	}
}

func TestTooFewWords(t *testing.T) {
	m := chainOf(t, 2, "ab", "ba")
	words, err := m.Sample(t.Context(), SampleOptions{Constraints: Constraints{Len: Length{1, 2}}})
	got := slices.Sorted(slices.Values(texts(words)))
	if short, ok := errors.AsType[*ShortError](err); !ok || !short.Exhausted || !slices.Equal(got, []string{"a", "aa", "b", "bb"}) {
		t.Errorf("got %v, %v", got, err)
	}

	memorised := newModel(lmtest.NGram(t, ngram.Options{Order: 9, Smoothing: ngram.NoSmoothing}, "one", "two"))
	if _, err = memorised.Sample(t.Context(), SampleOptions{}); err == nil || !strings.Contains(err.Error(), "--allow-real") {
		t.Errorf("got %v", err)
	}

	blocked := englishChain(t).WithBlocked(corpus.NewSet([]string{"zor"}))
	words, err = blocked.Sample(t.Context(), SampleOptions{Constraints: Constraints{Prefix: "zor"}})
	if len(words) > 0 || err == nil || !strings.Contains(err.Error(), "blocked") {
		t.Errorf("got %v, %v", words, err)
	}
}

func TestRefusals(t *testing.T) {
	for message, opts := range map[string]SampleOptions{
		`--len 3 and --suffix "ible" clash`:         {Constraints: Constraints{Len: Length{3, 3}, Suffix: "ible", Contains: []string{"b"}}},
		`--prefix "z" and --letters "abc" clash`:    {Constraints: Constraints{Prefix: "z", Letters: "abc", Len: Length{5, 5}}},
		"can meet --match `\\d`":                    {Constraints: Constraints{Match: `\d`}},
		`--prefix "é": the model has no letter "é"`: {Constraints: Constraints{Prefix: "é"}},
		"missing closing ] at `[bc`":                {Constraints: Constraints{Match: "a[bc"}},
		"too intricate":                             {Constraints: Constraints{Match: "a.{30}$"}},
		"runs backward":                             {Constraints: Constraints{Len: Length{8, 5}}},
		"from 0 to 100":                             {Filter: Filter{Plausibility: Band{50, 150}}},
		"--distance -1":                             {Filter: Filter{Distance: -1}},
		"--temp NaN":                                {Temperature: math.NaN()},
		"-n -1":                                     {N: -1},
	} {
		_, err := englishChain(t).Sample(t.Context(), opts)
		wantRefusal(t, err, message)
	}
}

func TestWordsAreWellFormed(t *testing.T) {
	m := chainOf(t, 0, "कि", "क्षा", "e q\u0301", "é")
	for _, word := range must(m.Sample(t.Context(), SampleOptions{N: 500})) {
		if unicode.IsMark([]rune(word.Text)[0]) || corpus.Normalize(word.Text) != word.Text {
			t.Errorf("drew %q", word.Text)
		}
	}
}

func TestCancelling(t *testing.T) {
	m := englishChain(t)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	second := func(_ any, err error) error { return err }
	for i, err := range []error{
		second(m.Sample(ctx, SampleOptions{})),
		second(m.Rank(ctx, SampleOptions{})),
		second(m.Best(ctx, 1, Constraints{}, Filter{})),
		second(m.Score(ctx, []string{"a"}, ScoreOptions{})),
		second(m.Ipsum(ctx, IpsumOptions{})),
		second(m.Like(ctx, []string{"garden"}, LikeOptions{})),
		second(m.Evaluate(ctx, []string{"garden"}, 0)),
	} {
		if !errors.Is(err, context.Canceled) {
			t.Errorf("call %d: got %v", i, err)
		}
	}
}

func TestRank(t *testing.T) {
	m := englishChain(t)
	r := must(m.Rank(t.Context(), SampleOptions{N: 30, Constraints: Constraints{Len: Length{7, 7}}}))
	worstLast := slices.Clone(r.WorstReal)
	slices.Reverse(worstLast)
	for i, words := range [][]Word{r.Invented, r.BestReal, worstLast} {
		if len(words) != 30 || !slices.IsSortedFunc(words, func(a, b Word) int { return cmp.Compare(a.Score, b.Score) }) {
			t.Errorf("group %d is %v", i, words)
		}
		for _, word := range words {
			if len(word.Text) != 7 || word.Real != (i > 0) || m.real.has(word.Text) != word.Real {
				t.Errorf("group %d holds %#v", i, word)
			}
		}
	}
	for i, word := range r.Invented {
		for _, ending := range []string{"s", "ed", "ing", "ly"} {
			if stem, ok := strings.CutSuffix(word.Text, ending); ok && m.real.has(stem) {
				t.Errorf("%s is %s with an ending", word, stem)
			}
		}
		if slices.ContainsFunc(m.words, func(listed string) bool { return strings.HasPrefix(listed, word.Text) }) {
			t.Errorf("%s is a real word cut short", word)
		}
		for _, other := range r.Invented[:i] {
			if edit.Distance(word.Text, other.Text) <= 2 {
				t.Errorf("%s is a near copy of %s", word, other)
			}
		}
	}
	if best := must(m.Best(t.Context(), 30, Constraints{Len: Length{7, 7}}, Filter{})); meanScore(best) > meanScore(r.Invented) {
		t.Errorf("the exact best %v lose to %v", best, r.Invented)
	}
}

func TestIpsumIsInventedThroughout(t *testing.T) {
	m := englishChain(t)
	letters := regexp.MustCompile(`\pL+`)
	for _, word := range letters.FindAllString(must(m.Ipsum(t.Context(), IpsumOptions{Words: 500})), -1) {
		if m.real.has(strings.ToLower(word)) {
			t.Errorf("%s is real", word)
		}
	}
	got := must(m.Ipsum(t.Context(), IpsumOptions{Template: "A cat, NASA's (incomprehensibilities)!\n"}))
	if !regexp.MustCompile(`^[A-Z][a-z] [a-z]{3}, [A-Z]{4}'[a-z]{2} \([a-z]{21}\)!\n$`).MatchString(got) {
		t.Errorf("got %q", got)
	}
	_, err := m.Ipsum(t.Context(), IpsumOptions{Words: 1, Sentences: 1})
	wantRefusal(t, err, "only one of")
}
