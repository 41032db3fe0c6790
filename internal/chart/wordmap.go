package chart

import (
	"fmt"
	"image/color"
	"math"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A Dot is a word on a map.
type Dot struct {
	Word  string
	X, Y  float64
	Real  bool
	Group int // its index among the groups, or -1
}

// A Group is a named cluster of dots.
type Group struct {
	Name  string
	Shade int
}

var (
	shades = []color.NRGBA{
		blue, orange, rgb(0x1a8f4c), rgb(0xd12f4b), rgb(0x8347cf), rgb(0x0b8fa3), rgb(0xc7379c), rgb(0xa07d00), rgb(0x8a5534), rgb(0x5f8a0f),
	}
	ungrouped = rgb(0xb0b6c0)
)

// Map draws words as dots, names their groups, and labels as many words as can be read.
func Map(dots []Dot, groups []Group) Picture {
	caption := "Words lie close when they leave the network in a like state (t-SNE). A colour marks a cluster with one ending."
	return Picture{"A map of words", caption, 960, 780, func(c draw.Canvas) {
		drawKey(c, dots)
		m := &wordMap{Canvas: c, dots: dots, groups: groups}
		m.radius = vg.Length(min(max(110/math.Sqrt(float64(len(dots))), 0.8), 3.5))
		m.fit(draw.Crop(c, 40, -40, 16, -16))
		m.sheet = newSheet(c.Rectangle)
		for i, dot := range dots {
			c.DrawGlyphNoClip(draw.GlyphStyle{Color: m.colour(dot.Group), Radius: m.radius, Shape: mark{hollow: !dot.Real}}, m.at[i])
			m.sheet.cover(boxAround(m.at[i], 2*m.radius, 2*m.radius), dotInk)
		}
		for group := range groups {
			m.nameGroup(group)
		}
		m.labelWords()
	}}
}

// drawKey tells real from invented, level with the title.
func drawKey(c draw.Canvas, dots []Dot) {
	counts := map[bool]int{}
	for _, dot := range dots {
		counts[dot.Real]++
	}
	at := vg.Point{X: c.Max.X, Y: c.Max.Y + headingHeight - 8}
	for _, isReal := range []bool{false, true} {
		text := fmt.Sprintf("%s %s", thousands(counts[isReal]), map[bool]string{true: "real", false: "invented"}[isReal])
		write(c, wordFont(isReal, 11), ink, at, right, text)
		at.X -= textWidth(wordFont(isReal, 11), text) + 8
		c.DrawGlyphNoClip(draw.GlyphStyle{Color: ink, Radius: 3.4, Shape: mark{hollow: !isReal}}, at)
		at.X -= 20
	}
}

func wordFont(isReal bool, size vg.Length) font.Font {
	if isReal {
		return regular(size)
	}
	return italic(size)
}

// A mark is a disc or a ring.
type mark struct{ hollow bool }

func (m mark) DrawGlyph(c *draw.Canvas, style draw.GlyphStyle, at vg.Point) {
	if !m.hollow {
		draw.CircleGlyph{}.DrawGlyph(c, style, at)
		return
	}
	var ring vg.Path
	ring.Move(at.Add(vg.Point{X: style.Radius}))
	ring.Arc(at, style.Radius, 0, 2*math.Pi)
	ring.Close()
	c.SetLineStyle(draw.LineStyle{Color: style.Color, Width: min(style.Radius/2.8, 1.2)})
	c.Stroke(ring)
}

type wordMap struct {
	draw.Canvas
	dots   []Dot
	groups []Group
	radius vg.Length
	at     []vg.Point // of each dot
	sheet  *sheet
}

// fit stretches the dots over an area. The axes of a t-SNE have no unit, so each takes its own scale.
func (m *wordMap) fit(area draw.Canvas) {
	lowX, lowY, highX, highY := math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1)
	for _, dot := range m.dots {
		lowX, lowY, highX, highY = min(lowX, dot.X), min(lowY, dot.Y), max(highX, dot.X), max(highY, dot.Y)
	}
	share := func(x, low, high float64) float64 { return 0.5 + (x-(low+high)/2)/max(high-low, 1e-9) }
	for _, dot := range m.dots {
		m.at = append(m.at, vg.Point{X: area.X(share(dot.X, lowX, highX)), Y: area.Y(share(dot.Y, lowY, highY))})
	}
}

func (m *wordMap) colour(group int) color.NRGBA {
	if group < 0 {
		return ungrouped
	}
	return shades[m.groups[group].Shade%len(shades)]
}

// nameGroup sets a group's name near its middle, where it hides the fewest dots, above all of its own, and no other name.
func (m *wordMap) nameGroup(group int) {
	const perPointAway, forHidingAll = 7, 2000 // costs, in squares of ink
	var members []vg.Point
	var sum vg.Point
	for i, dot := range m.dots {
		if dot.Group == group {
			members, sum = append(members, m.at[i]), sum.Add(m.at[i])
		}
	}
	share := 1 / float64(max(len(members), 1))
	f, name := bold(14), m.groups[group].Name
	width, height := textWidth(f, name)+4, f.Size+1
	var best vg.Point
	least := float64(textInk)
	for distance := 0.0; distance <= 90 && len(members) > 0; distance += 3 {
		for turn := 0.0; turn < 1; turn += 1.0 / 24 {
			sin, cos := math.Sincos(2 * math.Pi * turn)
			at := sum.Scale(vg.Length(share)).Add(vg.Point{X: vg.Length(distance * cos), Y: vg.Length(distance * sin)})
			cost := float64(m.sheet.inkIn(boxAround(at, width, height))) + perPointAway*distance
			for _, p := range members {
				if gap := p.Sub(at); max(gap.X, -gap.X) < width/2+m.radius && max(gap.Y, -gap.Y) < height/2+m.radius {
					cost += forHidingAll * share
				}
			}
			if cost < least {
				best, least = at, cost
			}
		}
	}
	if least < textInk {
		fillBox(m.Canvas, translucent(rgb(0xffffff), 0.8), boxAround(best, width, height))
		write(m.Canvas, f, m.colour(group), best, centre, name)
		m.sheet.cover(boxAround(best, width+6, height+4), textInk)
	}
}

// labelWords writes words beside their dots wherever the paper is clear, by turns from each group and each kind.
func (m *wordMap) labelWords() {
	const size, gap = 9, 2.5
	type queue struct {
		group int
		real  bool
	}
	turns := map[queue]int{}
	var rounds [][]int
	for i, dot := range m.dots {
		q := queue{dot.Group, dot.Real}
		if turns[q] == len(rounds) {
			rounds = append(rounds, nil)
		}
		rounds[turns[q]] = append(rounds[turns[q]], i)
		turns[q]++
	}
	// A crowded map keeps its labels apart, and a sparse one has room for nearly all.
	apart := vg.Length(min(len(m.dots)/40, 22))
	for _, round := range rounds {
		for _, i := range round {
			dot := m.dots[i]
			f := wordFont(dot.Real, size)
			width := textWidth(f, dot.Word)
			across, up := width/2+m.radius+gap, size/2+m.radius+gap
			for _, offset := range []vg.Point{{X: across}, {X: -across}, {Y: up}, {Y: -up}} {
				if at := m.at[i].Add(offset); m.sheet.inkIn(boxAround(at, width, size)) == 0 {
					write(m.Canvas, f, ink, at, centre, dot.Word)
					m.DrawGlyphNoClip(draw.GlyphStyle{Color: color.White, Radius: m.radius, Shape: mark{}}, m.at[i])
					m.DrawGlyphNoClip(draw.GlyphStyle{Color: ink, Radius: m.radius, Shape: mark{hollow: !dot.Real}}, m.at[i])
					m.sheet.cover(boxAround(at, width+2*apart+4, size+2*apart), textInk)
					break
				}
			}
		}
	}
}
