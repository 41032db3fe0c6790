// Package chart draws a model's pictures, as SVG or PNG.
package chart

import (
	"bytes"
	"fmt"
	"image/color"
	"strings"
	"unicode"

	"golang.org/x/image/font/sfnt"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"
)

// A Picture is a chart with its headings, ready to be drawn.
type Picture struct {
	title, caption string
	width, height  vg.Length
	body           func(draw.Canvas)
}

const margin, headingHeight = 24, 50

func (p Picture) draw(on vg.Canvas) {
	c := draw.NewCanvas(on, p.width, p.height)
	fillBox(c, color.White, c.Rectangle)
	c = draw.Crop(c, margin, -margin, margin, -margin)
	write(c, bold(17), ink, vg.Point{X: c.Min.X, Y: c.Max.Y - 6}, left, p.title)
	write(c, regular(11), muted, vg.Point{X: c.Min.X, Y: c.Max.Y - 27}, left, p.caption)
	p.body(draw.Crop(c, 0, 0, 0, -headingHeight))
}

func (p Picture) svg() ([]byte, error) {
	canvas := vgsvg.New(p.width, p.height)
	p.draw(svgCanvas{canvas})
	var out bytes.Buffer
	_, err := canvas.WriteTo(&out)
	// Few systems have the font itself. Arial has the same widths. Text cannot match this, as its quotes are escaped.
	const family = `"font-family:Liberation Sans`
	return bytes.ReplaceAll(out.Bytes(), []byte(family), []byte(family+",Arial,Helvetica,sans-serif")), err
}

// An svgCanvas keeps out the characters that XML cannot hold even when escaped.
type svgCanvas struct{ vg.Canvas }

func (c svgCanvas) FillString(face font.Face, at vg.Point, text string) {
	text = strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || r == 0xFFFE || r == 0xFFFF {
			return unicode.ReplacementChar
		}
		return r
	}, text)
	if strings.ContainsFunc(text, rightToLeft) {
		text = "\u2068" + text + "\u2069" // so that the hyphen of an ending stands on its right
	}
	c.Canvas.FillString(face, at, text)
}

func (p Picture) png() ([]byte, error) {
	const dotsPerInch = 120
	image := vgimg.NewWith(vgimg.UseWH(p.width, p.height), vgimg.UseDPI(dotsPerInch))
	canvas := &pngCanvas{Canvas: image}
	if p.draw(canvas); canvas.err != nil {
		return nil, canvas.err
	}
	var out bytes.Buffer
	_, err := vgimg.PngCanvas{Canvas: image}.WriteTo(&out)
	return out.Bytes(), err
}

// A pngCanvas notes text that would come out as empty boxes, or backward.
type pngCanvas struct {
	vg.Canvas
	err error
}

func (c *pngCanvas) FillString(face font.Face, at vg.Point, text string) {
	for _, r := range text {
		if c.err == nil && (!hasGlyph(face, r) || rightToLeft(r)) {
			c.err = fmt.Errorf("PNG cannot show %q, as its font is for Latin, Greek and Cyrillic; give --out a name that ends in .svg", r)
		}
	}
	c.Canvas.FillString(face, at, text)
}

func hasGlyph(face font.Face, r rune) bool {
	glyph, err := face.Face.GlyphIndex(&sfnt.Buffer{}, r)
	return err == nil && glyph != 0
}

func rightToLeft(r rune) bool {
	return unicode.In(r, unicode.Hebrew, unicode.Arabic, unicode.Syriac, unicode.Thaana, unicode.Nko, unicode.Adlam)
}
