package chart

import (
	"fmt"
	"image/color"
	"math"
	"unicode"
	"unicode/utf8"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// MaxLetters is the most letters whose pairs make a readable picture.
const MaxLetters = 60

// The scale runs over so many powers of ten, down from 100%.
const decades = 4

// unseen names the letters that leave no ink, as a row and as a column.
var unseen = map[string][2]string{"": {"start", "end"}, " ": {"space", "sp"}, "\u200c": {"non-joiner", "nj"}, "\u200d": {"joiner", "zj"}}

// PairCounts say how often each letter, as a row, is followed by each other one.
type PairCounts struct {
	Letters []string // "" is a word's start as a row, and its end as a column
	Counts  [][]int
	Totals  []int // of each row, the omitted letters included
	Omitted int   // letters that have no row
	Sampled bool  // the words were invented
}

// Pairs draws which letter follows which. A cell shows its count as a share of its row's total.
func Pairs(pairs PairCounts) Picture {
	letters := pairs.Letters
	const rowLabels, columnLabels, scaleWidth = 56, 34, 90
	cell := vg.Length(min(max(560/len(letters), 18), 40))
	for _, letter := range letters {
		cell = max(cell, min(textWidth(regular(11), letter)+3, 40))
	}
	side := cell * vg.Length(len(letters))
	caption := "How often each letter of a row is followed by that of a column. Blank pairs never occur."
	if pairs.Sampled {
		caption = "How often each letter of a row is followed by that of a column, in invented words. Blank pairs never came up."
	}
	if pairs.Omitted > 0 {
		caption += fmt.Sprintf(" Rare letters left out: %s.", thousands(pairs.Omitted))
	}
	width := max(side+rowLabels+scaleWidth, textWidth(regular(11), caption)) + 2*margin
	height := max(side, scaleHeight+40) + columnLabels + headingHeight + 2*margin
	return Picture{"Which letter follows which", caption, width, height, func(c draw.Canvas) {
		corner := vg.Point{X: c.Min.X + rowLabels, Y: c.Max.Y - columnLabels}
		middle := func(row, column int) vg.Point {
			return corner.Add(vg.Point{X: cell * (vg.Length(column) + 0.5), Y: -cell * (vg.Length(row) + 0.5)})
		}
		write(c, regular(10), muted, vg.Point{X: corner.X + side/2, Y: c.Max.Y - 6}, centre, "next letter")
		for i, letter := range letters {
			rowName, columnName, f := names(letter)
			write(c, f, ink, vg.Point{X: corner.X - 7, Y: middle(i, 0).Y}, right, rowName)
			write(c, f, ink, vg.Point{X: middle(0, i).X, Y: corner.Y + 10}, centre, columnName)
			for j, count := range pairs.Counts[i] {
				drawPair(c, middle(i, j), cell, letters[j], count, pairs.Totals[i])
			}
		}
		c.SetLineStyle(draw.LineStyle{Color: faint, Width: 1})
		c.Stroke(vg.Rectangle{Min: corner.Sub(vg.Point{Y: side}), Max: corner.Add(vg.Point{X: side})}.Path())
		drawScale(c, corner.Add(vg.Point{X: side + 24}))
	}}
}

// drawPair writes a common next letter in its cell, which spares the eye a trip up the column.
func drawPair(c draw.Canvas, middle vg.Point, cell vg.Length, next string, count, total int) {
	if count == 0 {
		return
	}
	share := float64(count) / float64(total)
	fillBox(c, heat(1+math.Log10(share)/decades), boxAround(middle, cell-1, cell-1))
	if share >= 0.15 {
		_, name, f := names(next)
		write(c, f, color.White, middle, centre, name)
	}
}

// names returns a letter's labels, and their font.
func names(letter string) (asRow, asColumn string, f font.Font) {
	if both, ok := unseen[letter]; ok {
		return both[0], both[1], italic(9)
	}
	if first, _ := utf8.DecodeRuneInString(letter); unicode.IsMark(first) {
		letter = "◌" + letter
	}
	return letter, letter, bold(11)
}

const scaleHeight = 200

func drawScale(c draw.Canvas, top vg.Point) {
	const bands, width = 40, 14
	for band := range bands { // each is drawn over the rest of the one before, so that no seam shows
		box := vg.Rectangle{Min: top.Sub(vg.Point{Y: scaleHeight}), Max: top.Add(vg.Point{X: width, Y: -vg.Length(band) * scaleHeight / bands})}
		fillBox(c, heat(1-(float64(band)+0.5)/bands), box)
	}
	for i, label := range [decades + 1]string{"100%", "10%", "1%", "0.1%", "≤ 0.01%"} {
		write(c, regular(10), muted, top.Add(vg.Point{X: width + 6, Y: -vg.Length(i) * scaleHeight / decades}), left, label)
	}
	never := boxAround(top.Add(vg.Point{X: width / 2, Y: -scaleHeight - 24}), width, width)
	c.SetLineStyle(draw.LineStyle{Color: muted, Width: 0.5})
	c.Stroke(never.Path())
	write(c, regular(10), muted, top.Add(vg.Point{X: width + 6, Y: -scaleHeight - 24}), left, "never")
}

// heat colours a level from 0 to 1. It darkens throughout, so it also reads in grey, and never starts at white.
func heat(level float64) color.Color {
	stops := []color.NRGBA{rgb(0xfdf3c4), rgb(0xe3efb4), rgb(0xa5dab8), rgb(0x3f9fc0), rgb(0x0b1650)}
	place := min(max(level, 0), 1) * float64(len(stops)-1)
	i := min(int(place), len(stops)-2)
	mix := func(a, b uint8) uint8 { return uint8(float64(a) + (place-float64(i))*(float64(b)-float64(a))) }
	a, b := stops[i], stops[i+1]
	return color.NRGBA{mix(a.R, b.R), mix(a.G, b.G), mix(a.B, b.B), 255}
}
