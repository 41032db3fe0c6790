package wugsmith

import (
	"math"
	"slices"
	"strings"

	"github.com/wugsmith/wugsmith/lm"
)

// ClusterShades is how many colours the clusters of a map need.
const ClusterShades = 10

const tellingClusters, mostClusters, longestEnding = 42, 54, 4

// A Cluster is a patch of a map whose words end alike.
type Cluster struct {
	Ending string
	Size   int
	X, Y   float64 // its centre
	Shade  int     // below ClusterShades; clusters that share one lie far apart
}

// endings returns each word's last letter, its last two and so on, with "" where the word is no longer than that
// or the cut would run through a character.
func (m *Model) endings(words [][]lm.Token) (endings [longestEnding][]string) {
	for e := range endings {
		endings[e] = make([]string, len(words))
		for i, word := range words {
			if len(word) <= e+1 {
				continue
			}
			if ending := m.spell(word[len(word)-e-1:]); strings.HasSuffix(m.spell(word), ending) {
				endings[e][i] = ending
			}
		}
	}
	return endings
}

// findClusters takes the best patch among the words in no cluster, again and again. A patch is the better for being
// large, unmixed with other words and named by a long ending, so -able and -ible win over -le.
// For the last few, size counts for more, so that no large island goes unnamed.
func (w *WordMap) findClusters(endings [longestEnding][]string, companions [][]int32) {
	const leastPurity = 0.6
	smallest := max(5, len(w.Places)/800)
	linked := make([][]int32, len(companions))
	for i, others := range companions {
		for _, other := range others {
			linked[i], linked[other] = append(linked[i], other), append(linked[other], int32(i))
		}
	}
	named := map[string]bool{"": true}
	for len(w.Clusters) < mostClusters {
		lengthPower, shortest := 3.5, 1
		if len(w.Clusters) >= tellingClusters {
			lengthPower, shortest = 2.5, 2 // one letter would sprawl over all that is left
		}
		var best []int32
		var bestEnding string
		var bestMerit float64
		for length := shortest; length <= longestEnding; length++ {
			ending, seen := endings[length-1], make([]bool, len(w.Places))
			for i, place := range w.Places {
				if seen[i] || place.Cluster >= 0 || named[ending[i]] {
					continue
				}
				patch := w.patchAround(int32(i), ending, linked, seen)
				pure := purity(patch, ending, companions)
				merit := float64(len(patch)) * pure * math.Pow(float64(length), lengthPower)
				if len(patch) >= smallest && pure >= leastPurity && merit > bestMerit {
					best, bestEnding, bestMerit = patch, ending[i], merit
				}
			}
		}
		if best == nil {
			return
		}
		named[bestEnding] = true
		w.addCluster(bestEnding, best)
	}
}

// patchAround returns the words in no cluster that can be reached from one through words with its ending.
func (w *WordMap) patchAround(start int32, ending []string, linked [][]int32, seen []bool) []int32 {
	patch := []int32{start}
	seen[start] = true
	for next := 0; next < len(patch); next++ {
		for _, other := range linked[patch[next]] {
			if !seen[other] && w.Places[other].Cluster < 0 && ending[other] == ending[start] {
				seen[other], patch = true, append(patch, other)
			}
		}
	}
	return patch
}

// purity is the share of a patch's companions that have its ending. A small patch answers only for as many
// as it could fill.
func purity(patch []int32, ending []string, companions [][]int32) float64 {
	alike, all := 0, 0
	for _, i := range patch {
		for _, other := range companions[i][:min(len(companions[i]), len(patch)/2)] {
			if all++; ending[other] == ending[i] {
				alike++
			}
		}
	}
	return float64(alike) / float64(max(all, 1))
}

func (w *WordMap) addCluster(ending string, members []int32) {
	c := Cluster{Ending: ending, Size: len(members)}
	for _, i := range members {
		w.Places[i].Cluster = len(w.Clusters)
		c.X, c.Y = c.X+w.Places[i].X/float64(c.Size), c.Y+w.Places[i].Y/float64(c.Size)
	}
	gaps := slices.Repeat([]float64{math.Inf(1)}, ClusterShades) // to the nearest cluster of each shade
	for _, other := range w.Clusters {
		for _, i := range members {
			gaps[other.Shade] = min(gaps[other.Shade], math.Hypot(other.X-w.Places[i].X, other.Y-w.Places[i].Y))
		}
	}
	c.Shade = slices.Index(gaps, slices.Max(gaps))
	w.Clusters = append(w.Clusters, c)
}
