package table

import (
	"encoding/json"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// separated is CSV or TSV, by its separator.
type separated byte

func (s separated) row(to []byte, cells []Cell) []byte {
	for i, c := range cells {
		if i > 0 {
			to = append(to, byte(s))
		}
		if c.kind == text {
			c.text = s.escape(c.text)
		}
		to = c.append(to)
	}
	return append(to, '\n')
}

func (separated) flush(to []byte, _ bool) []byte { return to }

// escape keeps text in its cell, and keeps a spreadsheet from running it.
func (s separated) escape(text string) string {
	if text != "" && strings.IndexByte("=+-@\t\r", text[0]) >= 0 {
		// Scripts read TSV, so there a plain ending such as -ish, which can call nothing, stays as it is.
		if s == ',' || text[0] != '-' || strings.ContainsFunc(text[1:], func(r rune) bool { return !unicode.IsLetter(r) }) {
			text = "'" + text
		}
	}
	// Some spreadsheets split CSV at semicolons.
	if strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r == '"' || r == rune(s) || r == ';' && s == ',' }) {
		return `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
	}
	return text
}

// objects is a JSON array with one object a line.
type objects struct {
	keys    []string
	started bool
}

func (o *objects) row(to []byte, cells []Cell) []byte {
	if o.started {
		to = append(to, ',')
	} else {
		to, o.started = append(to, '['), true
	}
	to = append(to, '{')
	for i, c := range cells {
		if i > 0 {
			to = append(to, ',')
		}
		to = append(append(append(to, '"'), o.keys[i]...), `":`...)
		switch c.kind {
		case empty:
			to = append(to, "null"...)
		case text:
			quoted, _ := json.Marshal(c.text) // cannot fail for a string
			to = append(to, quoted...)
		default:
			to = c.append(to)
		}
	}
	return append(to, "}\n"...) // the comma comes with the next row, so that every line is whole at once
}

func (o *objects) flush(to []byte, last bool) []byte {
	if last && !o.started {
		to = append(to, '[')
	}
	if last {
		to = append(to, "]\n"...)
	}
	return to
}

// aligned is text in columns. It holds rows back to measure them, and its columns only ever widen.
type aligned struct {
	widths  []int
	numeric []bool // set to the right
	text    []byte // of the cells held back
	cells   []heldCell
}

type heldCell struct{ column, end, width int }

const mostHeldCells = 1 << 14

func (a *aligned) row(to []byte, cells []Cell) []byte {
	for i, c := range cells {
		if i == len(a.widths) {
			a.widths, a.numeric = append(a.widths, 0), append(a.numeric, false)
		}
		c.text = printable(c.text)
		start := len(a.text)
		a.text = c.append(a.text)
		held := heldCell{i, len(a.text), columns(a.text[start:])}
		a.cells = append(a.cells, held)
		a.widths[i], a.numeric[i] = max(a.widths[i], held.width), a.numeric[i] || c.kind == number
	}
	if len(a.cells) > mostHeldCells {
		return a.flush(to, false)
	}
	return to
}

func (a *aligned) flush(to []byte, _ bool) []byte {
	start, spaces := 0, 0 // spaces wait for some text, so that no line ends in them
	for i, c := range a.cells {
		before, after := 0, a.widths[c.column]-c.width
		if a.numeric[c.column] {
			before, after = after, before
		}
		if spaces += before; c.end > start {
			for ; spaces > 0; spaces-- {
				to = append(to, ' ')
			}
			to = append(to, a.text[start:c.end]...)
		}
		start, spaces = c.end, spaces+after+2
		if i+1 == len(a.cells) || a.cells[i+1].column == 0 {
			to, spaces = append(to, '\n'), 0
		}
	}
	a.text, a.cells = a.text[:0], a.cells[:0]
	return to
}

// printable replaces the characters that a terminal would obey.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return utf8.RuneError
		}
		return r
	}, text)
}

// columns measures text as a terminal shows it.
func columns(text []byte) (n int) {
	for _, r := range string(text) {
		switch {
		case r < utf8.RuneSelf:
			n++
		case unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf):
		case width.LookupRune(r).Kind() == width.EastAsianWide, width.LookupRune(r).Kind() == width.EastAsianFullwidth:
			n += 2
		default:
			n++
		}
	}
	return n
}
