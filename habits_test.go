package wugsmith

import (
	"slices"
	"strings"
	"testing"
)

func TestAShortListKeepsItsNetworkToItsWays(t *testing.T) {
	list := []string{"banana", "cabana", "bacana", "nacaba", "abaca", "canal", "labanal", "lacab", "balan", "calac"}
	seen := "^" + strings.Join(list, "$ ^") + "$"
	unprecedented := func(word string) bool {
		marked := "^" + word + "$"
		for i := range len(marked) - 1 {
			if !strings.Contains(seen, marked[i:i+2]) {
				return true
			}
		}
		return len(word) < 5 || len(word) > 7
	}
	m := untrainedNetwork(list...) // by itself it would say anything
	odd := func(opts SampleOptions) int {
		opts.N = 20
		return 20 - len(slices.DeleteFunc(texts(must(m.Sample(t.Context(), opts))), unprecedented))
	}
	if got := odd(SampleOptions{}); got > 3 {
		t.Errorf("%d of 20 words have a pair or a length that the list lacks", got)
	}
	if got := odd(SampleOptions{AllowAwkward: true}); got < 18 {
		t.Errorf("AllowAwkward gave only %d of 20 such words", got)
	}
	if got := odd(SampleOptions{Constraints: Constraints{Prefix: "bb"}}); got != 20 {
		t.Errorf("a prefix without precedent gave %d of 20 words", got)
	}
}
