package chart

import (
	"image/color"
	"math"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Axes are a plot in the house style. Its key stands above it, where no curve can run into it.
type axes struct {
	*plot.Plot
	key []entry
}

type entry struct {
	name   string
	sample plot.Thumbnailer
}

func newAxes(xLabel, yLabel string) *axes {
	p := plot.New()
	p.X.Label.Text, p.Y.Label.Text = xLabel, yLabel
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Label.TextStyle.Font, axis.Label.TextStyle.Color, axis.Label.Padding = regular(11), ink, 8
		axis.Tick.Label.Font, axis.Tick.Label.Color = regular(10), muted
		axis.Color, axis.Tick.Color, axis.Tick.Length, axis.Padding = muted, muted, 4, 0
		axis.Tick.Marker = roundTicks{}
	}
	p.Y.Width, p.Y.Tick.Width = 0, 0
	grid := plotter.NewGrid()
	grid.Vertical.Color, grid.Horizontal.Color, grid.Horizontal.Width = nil, faint, 0.7
	p.Add(grid)
	return &axes{Plot: p}
}

func (a *axes) picture(title, caption string) Picture {
	return Picture{title, caption, 720, 460, func(c draw.Canvas) {
		at := vg.Point{X: c.Min.X, Y: c.Max.Y - 4}
		for _, e := range a.key {
			e.sample.Thumbnail(&draw.Canvas{Canvas: c, Rectangle: boxAround(at.Add(vg.Point{X: 9}), 18, 10)})
			at.X = write(c, regular(11), ink, at.Add(vg.Point{X: 24}), left, e.name) + 24
		}
		a.Draw(draw.Crop(c, 0, 0, 0, -26))
	}}
}

// dashes returns an upright dashed line.
func dashes(x, bottom, top float64, colour color.Color) *plotter.Line {
	return &plotter.Line{
		XYs:       plotter.XYs{{X: x, Y: bottom}, {X: x, Y: top}},
		LineStyle: draw.LineStyle{Color: colour, Width: 1, Dashes: []vg.Length{3, 3}},
	}
}

// roundStep returns the least of 1, 2 and 5 times a power of ten that is at least x.
func roundStep(x float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(x)))
	for _, factor := range []float64{1, 2, 5} {
		if factor*power >= x {
			return factor * power
		}
	}
	return 10 * power
}

// roundTicks marks an axis at up to ten multiples of a round step.
type roundTicks struct {
	leastStep float64
	unit      string
}

func (t roundTicks) Ticks(low, high float64) (ticks []plot.Tick) {
	step := roundStep(max((high-low)/10, t.leastStep, 1e-6))
	decimals := max(0, int(math.Ceil(-math.Log10(step)-1e-9)))
	for i := math.Ceil(low / step); i*step <= high; i++ {
		value := i*step + 0 // not -0
		ticks = append(ticks, plot.Tick{Value: value, Label: strconv.FormatFloat(value, 'f', decimals, 64) + t.unit})
	}
	return ticks
}
