package edit

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func randomWord(r *rand.Rand, longest int) string {
	letters := []rune("abcdся😁") // a, с and 😁 share a bit in a bag
	word := make([]rune, r.IntN(longest+1))
	for i := range word {
		word[i] = letters[r.IntN(len(letters))]
	}
	return string(word)
}

func TestDistance(t *testing.T) {
	if got := plainDistance([]rune("kitten"), []rune("sitting")); got != 3 {
		t.Errorf("kitten to sitting is %d", got)
	}
	r := rand.New(rand.NewPCG(1, 2))
	for i := range 2000 {
		a, b := randomWord(r, 1+i%80), randomWord(r, 1+i%80)
		if got, want := Distance(a, b), plainDistance([]rune(a), []rune(b)); got != want {
			t.Fatalf("%q to %q: got %d, want %d", a, b, got, want)
		}
	}
}

func TestIndexAgreesWithAScan(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for _, size := range []int{5, 1500} {
		var words []string
		for range size {
			words = append(words, randomWord(r, 7))
		}
		slices.Sort(words)
		words = slices.Compact(words)
		var index Index
		for _, word := range words {
			index.Add(word)
		}
		for range 200 {
			word := randomWord(r, 10)
			var distances []int
			wantN := 0
			for _, other := range words {
				distances = append(distances, Distance(word, other))
				if Distance(word, other) == 1 && len([]rune(other)) == len([]rune(word)) {
					wantN++
				}
			}
			slices.Sort(distances)
			if nearest := distances[0]; !index.Within(word, nearest) || index.Within(word, nearest-1) {
				t.Fatalf("%q is not found to be %d from the list", word, nearest)
			}
			distances = slices.DeleteFunc(distances, func(d int) bool { return d == 0 })
			distances = distances[:min(20, len(distances))]
			total := 0
			for _, d := range distances {
				total += d
			}
			wantOLD := float64(total) / float64(len(distances))
			if n, old := index.Neighbourhood(word); n != wantN || old != wantOLD {
				t.Fatalf("%q: got N %d and OLD20 %v, want %d and %v", word, n, old, wantN, wantOLD)
			}
		}
	}
}
