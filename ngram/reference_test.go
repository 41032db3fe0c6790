package ngram_test

import (
	"strings"

	"github.com/wugsmith/wugsmith/ngram"
)

// A reference follows the definitions on strings, with no thought for speed. "#" is the boundary.
type reference struct {
	ngram.Options
	targets   string               // the tokens that may be predicted
	sightings map[string][]float64 // the weights with which each gram was the longest to end at a token
}

func (r *reference) learn(start, sequence string, weight float64) {
	all := start + sequence
	for end := len(start) + 1; end <= len(all); end++ {
		gram := all[max(0, end-r.Order):end]
		r.sightings[gram] = append(r.sightings[gram], weight)
	}
}

// tally returns how often a gram counts as seen, and with how much weight in all.
func (r *reference) tally(gram string) (count int, weight float64) {
	smooth := r.Smoothing != ngram.NoSmoothing
	for seen, weights := range r.sightings {
		if seen == gram || (!smooth && strings.HasSuffix(seen, gram)) {
			for _, w := range weights {
				count, weight = count+1, weight+w
			}
		}
	}
	if smooth {
		for longer := range r.grams(len(gram) + 1) {
			if longer[1:] == gram {
				c, w := r.tally(longer)
				count, weight = count+1, weight+w/float64(c)
			}
		}
	}
	return count, weight
}

func (r *reference) grams(length int) map[string]bool {
	grams := map[string]bool{}
	for seen := range r.sightings {
		if len(seen) >= length {
			grams[seen[len(seen)-length:]] = true
		}
	}
	return grams
}

func (r *reference) discount(length, count int) float64 {
	if r.Smoothing == ngram.NoSmoothing {
		return 0
	}
	n := map[float64]float64{1: 6, 2: 3, 3: 2, 4: 1.5}
	for gram := range r.grams(length) {
		c, _ := r.tally(gram)
		n[float64(c)]++
	}
	k := float64(min(count, 3))
	return min(max(k-(k+1)*n[1]/(n[1]+2*n[2])*n[k+1]/n[k], 0.1*k), 0.95*k)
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
			if count, weight := r.tally(history[len(history)-length:] + string(next)); weight > 0 {
				discount := r.discount(length+1, count) * weight / float64(count)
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
