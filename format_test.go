package wugsmith

import (
	"math"
	"testing"
)

// The file is from the first release of format 1, and must never be made again. The scores are PyTorch's, in float64.
func TestFormat1OpensForEver(t *testing.T) {
	model, err := Open("testdata/format1.safetensors")
	if err != nil {
		t.Fatal(err)
	}
	scored, err := model.Score(t.Context(), []string{"wug", "plander", "a"}, ScoreOptions{})
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []float64{13.833571, 26.369937, 6.503055} {
		if !(math.Abs(scored[i].Score-want) < 0.05) {
			t.Errorf("%s scores %v, want %v", scored[i].Text, scored[i].Score, want)
		}
	}
	if len(model.words) != 251 || len(model.heldOut) != 13 || !model.UsesEnglishDictionary() {
		t.Errorf("got %d words, of which %d are held out", len(model.words), len(model.heldOut))
	}
}
