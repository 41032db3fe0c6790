package ngram_test

import (
	"math"
	"strings"

	"github.com/wugsmith/wugsmith/ngram"
)

// A reference follows the definitions on strings, with no thought for speed. "#" is the boundary.
type reference struct {
	ngram.Options
	targets   string               // the tokens that may be predicted
	sightings map[string][]float64 // the weights with which each gram was the longest to end at a token
	letters   string
}

func (r *reference) learn(start, sequence string, weight float64) {
	all := start + sequence
	for end := len(start) + 1; end <= len(all); end++ {
		gram := all[max(0, end-r.Order):end]
		r.sightings[gram] = append(r.sightings[gram], weight)
	}
}

// tally returns a gram's weight, and that of its heaviest sighting.
func (r *reference) tally(gram string) (weight, unit float64) {
	for seen, weights := range r.sightings {
		if strings.HasSuffix(seen, gram) {
			for _, w := range weights {
				unit = max(unit, w)
				if seen == gram || r.Smoothing == ngram.NoSmoothing {
					weight += w
				}
			}
		}
	}
	if r.Smoothing != ngram.NoSmoothing && unit > 0 && len(gram) < r.Order {
		for _, before := range "#" + r.letters {
			_, heaviest := r.tally(string(before) + gram)
			weight += heaviest
		}
	}
	return weight, unit
}

// near is 1 where a count is k, and falls to 0 at k-1 and k+1.
func near(count float64, k int) float64 { return max(0, 1-math.Abs(count-float64(k))) }

func (r *reference) discount(length int, count float64) (discount float64) {
	if r.Smoothing == ngram.NoSmoothing {
		return 0
	}
	grams := map[string]bool{}
	for seen := range r.sightings {
		if len(seen) >= length {
			grams[seen[len(seen)-length:]] = true
		}
	}
	n := []float64{0, 6, 3, 2, 1.5}
	for gram := range grams {
		weight, unit := r.tally(gram)
		for k := 1; k <= 4; k++ {
			n[k] += near(weight/unit, k)
		}
	}
	for k := 1; k <= 3; k++ {
		d := float64(k) - float64(k+1)*n[1]/(n[1]+2*n[2])*n[k+1]/n[k]
		discount += near(min(count, 3), k) * min(max(d, 0.1*float64(k)), 0.95*float64(k))
	}
	return discount
}

// predict returns the probability of each target after a history.
func (r *reference) predict(history string) map[rune]float64 {
	p := map[rune]float64{}
	for _, next := range r.targets {
		p[next] = 1 / float64(len(r.targets))
	}
	for length := 0; length < r.Order && length <= len(history); length++ {
		kept, total, freed := map[rune]float64{}, 0.0, 0.0
		for _, next := range r.targets {
			if weight, unit := r.tally(history[len(history)-length:] + string(next)); weight > 0 {
				discount := unit * r.discount(length+1, weight/unit)
				kept[next], total, freed = weight-discount, total+weight, freed+discount
			}
		}
		for next := range p {
			if total > 0 {
				p[next] = (kept[next] + freed*p[next]) / total
			}
		}
	}
	return p
}
