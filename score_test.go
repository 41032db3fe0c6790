package wugsmith

import (
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/wugsmith/wugsmith/corpus"
	"github.com/wugsmith/wugsmith/lm"
)

func TestScore(t *testing.T) {
	m := englishChain(t)
	got := must(m.Score(t.Context(), []string{" Table", "tablé", "", "table", "tbael"}, ScoreOptions{Explain: true}))
	alone := must(m.Score(t.Context(), []string{"table"}, ScoreOptions{}))[0]
	if got[0].Word != alone.Word || got[3].Word != alone.Word || !alone.Real || alone.PerLetter != alone.Score/6 {
		t.Errorf("got %+v, and alone %+v", got, alone)
	}
	if _, ok := errors.AsType[*lm.UnknownLetterError](got[1].Err); !ok || !math.IsInf(got[1].Score, 1) || got[2].Err == nil {
		t.Errorf("got %+v", got[1:3])
	}
	spelled, sum := "", 0.0
	for _, s := range got[4].Surprises {
		spelled, sum = spelled+s.Letter+",", sum+s.Nats
	}
	if spelled != "t,b,a,e,l,," || !near(sum, got[4].Score) || got[4].Real || got[4].Score < alone.Score {
		t.Errorf("got %+v", got[4])
	}
}

func TestRealWordsSpreadEvenlyOverThePercentiles(t *testing.T) {
	words := slices.Collect(some(corpus.English().Words, 5003))
	var quarters [4]int
	for _, word := range must(englishChain(t).Score(t.Context(), words, ScoreOptions{Percentile: true})) {
		quarters[min(3, int(word.Percentile/25))]++
	}
	if slices.Min(quarters[:]) < 1125 || slices.Max(quarters[:]) > 1375 {
		t.Errorf("the quarters hold %v", quarters)
	}
}

func TestStreamKeepsOrderAndEndsWithTheInputsError(t *testing.T) {
	m, list := englishChain(t), corpus.English().Words
	const n = streamBatch + 1000
	broken := errors.New("broken")
	input := func(yield func(string, error) bool) {
		for i := range n {
			yield(list[i*7919%len(list)], nil)
		}
		yield("", broken)
	}
	want := must(m.Score(t.Context(), list, ScoreOptions{}))
	seen, last := 0, error(nil)
	for batch, err := range m.ScoreStream(t.Context(), input, ScoreOptions{}) {
		for _, word := range batch {
			if word.Word != want[seen*7919%len(list)].Word {
				t.Fatalf("word %d is %+v", seen, word)
			}
			seen++
		}
		if last = err; len(batch) > streamBatch {
			t.Errorf("a batch of %d", len(batch))
		}
	}
	if seen != n || !errors.Is(last, broken) {
		t.Errorf("got %d words, then %v", seen, last)
	}
}

func TestStreamAnswersAWordBeforeTheNextComes(t *testing.T) {
	answered := make(chan bool, 1)
	typing := func(yield func(string, error) bool) {
		for more := true; more; more = <-answered {
			yield("word", nil)
		}
	}
	answers := 0
	for batch, err := range englishChain(t).ScoreStream(t.Context(), typing, ScoreOptions{}) {
		if err != nil || len(batch) != 1 {
			t.Fatal(batch, err)
		}
		answers++
		answered <- answers < 3
	}
	if answers != 3 {
		t.Errorf("got %d answers", answers)
	}
}

func TestAPercentileDoesNotDependOnWhatWasScoredBefore(t *testing.T) {
	list := corpus.English().Words[:2000]
	words := []string{"abab", "ac", "bacterial", "", "abab"}
	apart := untrainedNetwork(list...)
	for _, word := range must(untrainedNetwork(list...).Score(t.Context(), words, ScoreOptions{Percentile: true})) {
		if word.Err != nil {
			continue
		}
		if got, want := word.Percentile, apart.percentile(len(word.Text), word.Score); got != want {
			t.Errorf("%q: got %v, want %v", word.Text, got, want)
		}
	}
}
