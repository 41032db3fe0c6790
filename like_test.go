package wugsmith

import (
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/wugsmith/wugsmith/internal/edit"
)

func TestLike(t *testing.T) {
	m := englishChain(t)
	// The repeat competes with its twin for the same matches.
	sources := []string{"garden", "garden", "florpish", "mountains"}
	opts := LikeOptions{N: 5, Overlap: 0.5}
	all := must(m.Like(t.Context(), sources, opts))
	seen := map[string]bool{}
	for i, matches := range all {
		if matches.Source.Text != sources[i] || len(matches.Matches) != 5 || matches.Err != nil {
			t.Fatalf("got %+v", matches)
		}
		for _, match := range matches.Matches {
			if len(match.Text) != len(sources[i]) || samePlaces(match.Text, sources[i]) != (len(sources[i])+1)/2 ||
				seen[match.Text] || m.real.has(match.Text) ||
				match.ScoreDiff != match.Score-matches.Source.Score || math.Abs(match.ScoreDiff) > 1 {
				t.Errorf("%s: got %#v", sources[i], match)
			}
			seen[match.Text] = true
			neighbours := 0
			for _, word := range m.words {
				if len(word) == len(match.Text) && samePlaces(word, match.Text) == len(word)-1 {
					neighbours++
				}
			}
			if match.N != neighbours || match.Distance != edit.Distance(match.Text, sources[i]) || !(match.OLD20 >= 1) {
				t.Errorf("%s: got %#v, with %d neighbours", sources[i], match, neighbours)
			}
		}
	}
	if !reflect.DeepEqual(must(m.WithThreads(1).Like(t.Context(), sources, opts)), all) {
		t.Error("one thread found other matches")
	}
}

func samePlaces(a, b string) (n int) {
	for i := range len(a) {
		if a[i] == b[i] {
			n++
		}
	}
	return n
}

func TestLikeSaysWhyItFindsNone(t *testing.T) {
	for _, c := range []struct {
		word, why string
		opts      LikeOptions
	}{
		{"été", `no letter "é"`, LikeOptions{}},
		{"a", "no others exist", LikeOptions{}},
		{"nation", "--tolerance", LikeOptions{Overlap: 1, Tolerance: 1e-9}},
		{"nation", "meets the constraints", LikeOptions{Overlap: 1, Constraints: Constraints{Prefix: "zz"}}},
	} {
		got := must(englishChain(t).Like(t.Context(), []string{c.word}, c.opts))[0]
		if len(got.Matches) > 0 || got.Err == nil || !strings.Contains(got.Err.Error(), c.why) {
			t.Errorf("%s: got %+v", c.word, got)
		}
	}
}
