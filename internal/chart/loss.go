package chart

import (
	"fmt"
	"image/color"

	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg/draw"

	"github.com/wugsmith/wugsmith/internal/modelfile"
)

// Loss draws the losses of a run of at least one epoch, and marks the epoch that was kept.
func Loss(history modelfile.History) Picture {
	var training, validation plotter.XYs
	for i, epoch := range history.Epochs {
		training = append(training, plotter.XY{X: float64(i + 1), Y: epoch.Training})
		if epoch.Validation > 0 {
			validation = append(validation, plotter.XY{X: float64(i + 1), Y: epoch.Validation})
		}
	}
	p := newAxes("epoch", "loss, in nats a character")
	addCurve := func(name string, colour color.Color, losses plotter.XYs) {
		line := &plotter.Line{XYs: losses, LineStyle: draw.LineStyle{Color: colour, Width: 1.8}}
		p.Add(line)
		p.key = append(p.key, entry{name, line})
		if len(losses) <= 30 {
			p.Add(&plotter.Scatter{XYs: losses, GlyphStyle: draw.GlyphStyle{Color: colour, Radius: 2.6, Shape: draw.CircleGlyph{}}})
		}
	}
	addCurve("training", blue, training)
	judged, caption := training, "Lower is better. No words were held out, so there is no validation loss."
	if len(validation) > 0 {
		addCurve("validation", orange, validation)
		judged, caption = validation, "Lower is better. Training loss is taken with dropout on, so it may lie above validation loss."
	}
	room := max(p.Y.Max-p.Y.Min, 0.01)
	p.Y.Min, p.Y.Max = p.Y.Min-0.08*room, p.Y.Max+0.08*room
	p.X.Min, p.X.Max, p.X.Tick.Marker = 0.5, float64(len(training))+0.5, roundTicks{leastStep: 1}
	for _, kept := range judged {
		if int(kept.X) == history.Kept {
			ring := &plotter.Scatter{XYs: plotter.XYs{kept}, GlyphStyle: draw.GlyphStyle{Color: ink, Radius: 6, Shape: mark{hollow: true}}}
			p.Add(ring, dashes(kept.X, p.Y.Min, kept.Y, ink))
			p.key = append(p.key, entry{fmt.Sprintf("kept: epoch %d, loss %.3f", history.Kept, kept.Y), ring})
		}
	}
	return p.picture("Loss by epoch", caption)
}
