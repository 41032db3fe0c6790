package wugsmith

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/wugsmith/wugsmith/internal/edit"
)

func TestSurveyIsHalfRealAndMeetsTheConstraints(t *testing.T) {
	m := englishChain(t)
	opts := SampleOptions{N: 60, Seed: 1, Constraints: Constraints{Len: Length{Min: 6, Max: 6}, Prefix: "s"}}
	words := must(m.Survey(t.Context(), opts))
	listed := 0
	for i, scored := range must(m.Score(t.Context(), texts(words), ScoreOptions{})) {
		if w := words[i]; len(w.Text) != 6 || w.Text[0] != 's' || w.Real != scored.Real || !near(w.Score, scored.Score) {
			t.Errorf("got %+v, which scores as %+v", w, scored)
		}
		if scored.Real {
			listed++
		}
	}
	if len(words) != 60 || listed != 30 {
		t.Errorf("got %d words, %d of them real", len(words), listed)
	}
	if !slices.Equal(words, must(m.Survey(t.Context(), opts))) {
		t.Error("the same seed gave other words")
	}
}

func TestSurveySettlesForTheWordsThatExist(t *testing.T) {
	m := chainOf(t, 2, "ab", "ba")
	got := texts(must(m.Survey(t.Context(), SampleOptions{Constraints: Constraints{Len: Length{Min: 2, Max: 2}}})))
	if slices.Sort(got); !slices.Equal(got, []string{"aa", "ab", "ba", "bb"}) {
		t.Errorf("got %v", got)
	}
	_, err := englishChain(t).Survey(t.Context(), SampleOptions{Constraints: Constraints{Match: "^cats$"}})
	wantRefusal(t, err, "no word, real or invented")
}

func TestLetterPairs(t *testing.T) {
	m := chainOf(t, 2, "qué", "que", "quf")
	want := LetterPairs{
		Letters: []string{"", "e", "é", "f", "q", "u"},
		Counts:  [][]int{{0, 0, 0, 0, 3, 0}, {1, 0, 0, 0, 0, 0}, {1, 0, 0, 0, 0, 0}, {1, 0, 0, 0, 0, 0}, {0, 0, 0, 0, 0, 3}, {0, 1, 1, 1, 0, 0}},
		Totals:  []int{3, 1, 1, 1, 3, 3},
	}
	if got := must(m.LetterPairs(10)); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
	want = LetterPairs{Letters: []string{"", "q", "u"}, Counts: [][]int{{0, 3, 0}, {0, 0, 3}, {0, 0, 0}}, Totals: []int{3, 3, 3}, Omitted: 3}
	if got := must(m.LetterPairs(2)); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestTheEnglishMapNamesItsClusters(t *testing.T) {
	wordMap := must(must(Open("")).Map(t.Context(), SampleOptions{Seed: 1}))
	sizes := map[string]int{}
	for _, place := range wordMap.Places {
		if place.Cluster >= 0 {
			ending := wordMap.Clusters[place.Cluster].Ending
			if sizes[ending]++; !strings.HasSuffix(place.Text, ending) {
				t.Errorf("%s is in the cluster -%s", place.Text, ending)
			}
		}
	}
	for _, ending := range []string{"ible", "tive", "ous", "tion"} {
		if sizes[ending] == 0 {
			t.Errorf("-%s is not among %v", ending, sizes)
		}
	}
}

func TestMapRefusals(t *testing.T) {
	_, err := englishChain(t).Map(t.Context(), SampleOptions{})
	wantRefusal(t, err, "one LSTM")
	_, err = untrainedNetwork("ab").Map(t.Context(), SampleOptions{N: MaxMapWords + 1})
	wantRefusal(t, err, "at most")
}

func TestShortlistIsRankedByPercentile(t *testing.T) {
	m := englishChain(t)
	words := must(m.Shortlist(t.Context(), SampleOptions{N: 20, Seed: 1, Constraints: Constraints{Suffix: "y"}}))
	if len(words) != 20 || !slices.IsSortedFunc(words, func(a, b Scored) int { return cmp.Compare(b.Percentile, a.Percentile) }) {
		t.Errorf("got %v", words)
	}
	for _, w := range words {
		want := must(m.Score(t.Context(), []string{w.Text}, ScoreOptions{Percentile: true}))[0]
		if want.Real || !strings.HasSuffix(w.Text, "y") || !near(w.Score, want.Score) || w.Percentile != want.Percentile {
			t.Errorf("got %+v, want %+v", w, want)
		}
	}
}

func TestLookalikesAreTheFewestEditsAway(t *testing.T) {
	m := chainOf(t, 2, "bat", "cab", "cat", "cart", "dog", "scatter")
	if got, want := m.Lookalikes("CAT", 4), []Lookalike{{"cab", 1}, {"cart", 1}, {"bat", 1}, {"dog", 3}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	english := englishChain(t)
	got := english.Lookalikes("frumptious", 5)
	for _, word := range english.words {
		if edits := edit.Distance("frumptious", word); edits < got[4].Edits && !slices.Contains(got, Lookalike{word, edits}) {
			t.Errorf("%s is nearer than the last of %v", word, got)
		}
	}
}
