package chart

import (
	"fmt"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg/draw"
)

// Scores overlays the distributions of two sets of scores. It leaves out infinite ones.
func Scores(listed, invented []float64) Picture {
	all := finite(slices.Concat(listed, invented))
	if len(all) == 0 {
		all = []float64{0}
	}
	// A few outliers must not squeeze the rest, so the last bin takes them in.
	low, high := all[0], all[len(all)-1-len(all)/500]
	bins := min(max(2*math.Cbrt(float64(len(all))), 8), 60)
	width := roundStep(max(high-low, 1) / bins / 1.5)
	low = width * math.Floor(low/width)
	last := int((high - low) / width)

	p := newAxes("score, in nats: lower is more plausible", "share of words")
	p.Y.Tick.Marker = roundTicks{unit: "%"}
	add := func(name string, colour color.NRGBA, scores []float64) {
		if len(scores) == 0 {
			return
		}
		shares := make([]float64, last+1)
		for _, score := range scores {
			shares[min(last, int((score-low)/width))] += 100 / float64(len(scores))
		}
		steps := plotter.XYs{{X: low}}
		for bin, share := range shares {
			start := low + float64(bin)*width
			steps = append(steps, plotter.XY{X: start, Y: share}, plotter.XY{X: start + width, Y: share})
		}
		outline := &plotter.Line{
			XYs:       append(steps, plotter.XY{X: steps[len(steps)-1].X}),
			FillColor: translucent(colour, 0.22), LineStyle: draw.LineStyle{Color: colour, Width: 1.3},
		}
		median := (scores[(len(scores)-1)/2] + scores[len(scores)/2]) / 2
		p.Add(outline, dashes(median, 0, shares[min(last, int((median-low)/width))], colour))
		p.key = append(p.key, entry{fmt.Sprintf("%s %s, median %.1f", thousands(len(scores)), name, median), outline})
	}
	add("real", blue, finite(listed))
	add("invented", orange, finite(invented))
	p.Y.Max *= 1.05
	if len(listed) == 0 {
		return p.picture("Scores of invented words", "The model lists no real word of this kind. Longer words score higher. Dashes mark the median.")
	}
	caption := "Real words are from the model's own list. Longer words score higher. Dashes mark the medians."
	return p.picture("Scores of real and invented words", caption)
}

// finite returns the finite scores, sorted.
func finite(scores []float64) []float64 {
	return slices.DeleteFunc(slices.Sorted(slices.Values(scores)), func(x float64) bool { return math.IsInf(x, 0) || math.IsNaN(x) })
}
