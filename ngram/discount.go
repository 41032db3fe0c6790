package ngram

// discounts holds the sightings that Kneser-Ney takes from a gram seen 0, 1, 2, and 3 or more times.
type discounts [4]float64

// of returns the weight to take from a gram. Counting sightings, and not weight, keeps a few heavy words from
// passing for a tiny list, which would be smoothed into noise.
func (d *discounts) of(g *gram) float64 { return d[min(g.sightings, 3)] * g.meanWeight() }

// estimateDiscounts applies Chen and Goodman's estimate to the grams of each length.
func (c *counter) estimateDiscounts() (byLength [MaxOrder + 1]discounts) {
	var seen [MaxOrder + 1][5]float64 // grams by length and sightings
	for id := range c.size {
		if g := c.at(id); g.sightings <= 4 {
			seen[g.length][g.sightings]++
		}
	}
	for length, n := range seen {
		// The estimate divides by zero or goes negative on few grams. A dozen imagined ones, which by themselves
		// give 0.5, 1 and 1.5, steady it, and the bounds leave something to both the seen and the unseen.
		for k := 1; k <= 4; k++ {
			n[k] += 6 / float64(k)
		}
		y := n[1] / (n[1] + 2*n[2])
		for k := 1; k <= 3; k++ {
			count := float64(k)
			byLength[length][k] = min(max(count-(count+1)*y*n[k+1]/n[k], 0.1*count), 0.95*count)
		}
	}
	return byLength
}
