package chart

import (
	"image/color"
	"unicode"

	xfont "golang.org/x/image/font"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
	"golang.org/x/text/width"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 255}
}

var (
	ink, muted, faint = rgb(0x1f2430), rgb(0x5d6572), rgb(0xe6e8ec)
	blue, orange      = rgb(0x2563c9), rgb(0xd9600f)
)

func translucent(c color.NRGBA, opacity float64) color.NRGBA {
	c.A = uint8(255 * opacity)
	return c
}

func regular(size vg.Length) font.Font {
	return font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}
}

func bold(size vg.Length) font.Font {
	f := regular(size)
	f.Weight = xfont.WeightBold
	return f
}

func italic(size vg.Length) font.Font {
	f := regular(size)
	f.Style = xfont.StyleItalic
	return f
}

// textWidth guesses at the letters that the font lacks, since an SVG viewer takes them from another font.
func textWidth(f font.Font, text string) (sum vg.Length) {
	face := font.DefaultCache.Lookup(f, f.Size)
	for _, r := range text {
		switch {
		case hasGlyph(face, r):
			sum += face.Width(string(r))
		case unicode.Is(unicode.Mn, r):
		case rightToLeft(r):
			sum += 0.55 * f.Size
		case width.LookupRune(r).Kind() == width.EastAsianWide:
			sum += f.Size
		default:
			sum += 0.75 * f.Size
		}
	}
	return sum
}

// An anchor is the share of a text's width that lies left of its point.
type anchor vg.Length

const left, centre, right anchor = 0, 0.5, 1

// write draws one line whose small letters are level with a point, and returns where it ends.
func write(c draw.Canvas, f font.Font, colour color.Color, at vg.Point, a anchor, text string) vg.Length {
	width := textWidth(f, text)
	at = vg.Point{X: at.X - vg.Length(a)*width, Y: at.Y - 0.31*f.Size}
	c.SetColor(colour)
	c.FillString(font.DefaultCache.Lookup(f, f.Size), at, text)
	return at.X + width
}

func fillBox(c draw.Canvas, colour color.Color, box vg.Rectangle) {
	c.SetColor(colour)
	c.Fill(box.Path())
}

func boxAround(middle vg.Point, width, height vg.Length) vg.Rectangle {
	half := vg.Point{X: width / 2, Y: height / 2}
	return vg.Rectangle{Min: middle.Sub(half), Max: middle.Add(half)}
}

// thousands writes a count with commas.
func thousands(n int) string { return message.NewPrinter(language.English).Sprint(n) }
