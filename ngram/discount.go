package ngram

// discounts holds the sightings that Kneser-Ney takes from a gram seen once, twice, and three times or more.
// Entry 0 is unused. Weights make counts fractional, and a count between two whole ones gets a mix of both.
type discounts [5]float64

// of returns the weight to take from a gram.
func (d *discounts) of(g *gram) float64 {
	if g.weight == 0 {
		return 0
	}
	whole, fraction := g.sightings(3)
	return g.unit * (d[whole]*(1-fraction) + d[whole+1]*fraction)
}

// sightings returns the gram's count, which is at least 1, cut off at limit.
func (g *gram) sightings(limit float64) (whole int, fraction float64) {
	count := min(g.weight/g.unit, limit)
	return int(count), count - float64(int(count))
}

// estimateDiscounts applies Chen and Goodman's estimate to the grams of each length.
func (c *counter) estimateDiscounts() (byLength [MaxOrder + 1]discounts) {
	var seen [MaxOrder + 1][7]float64 // grams by length and count; those past 4 are not needed
	for i := range c.size {
		if g := c.at(i); g.weight > 0 {
			whole, fraction := g.sightings(5)
			seen[g.length][whole] += 1 - fraction
			seen[g.length][whole+1] += fraction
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
