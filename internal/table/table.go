// Package table writes rows as aligned text, TSV, CSV or JSON.
package table

import (
	"bufio"
	"io"
	"math"
	"strconv"
)

// The formats.
const (
	Text = "text"
	TSV  = "tsv"
	CSV  = "csv"
	JSON = "json"
)

// A Cell is one value. The zero Cell is empty, which JSON writes as null.
type Cell struct {
	kind     kind
	text     string
	number   float64
	decimals int
}

type kind int

const (
	empty kind = iota
	text
	number
	truth
)

// String holds any text.
func String(s string) Cell { return Cell{kind: text, text: s} }

// Int holds a whole number.
func Int(n int) Cell { return Float(float64(n), 0) }

// Bool holds true or false.
func Bool(b bool) Cell { return Cell{kind: truth, text: strconv.FormatBool(b)} }

// Float holds a number, to so many decimals. NaN and infinities are empty.
func Float(x float64, decimals int) Cell {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return Cell{}
	}
	return Cell{kind: number, number: x, decimals: decimals}
}

func (c Cell) append(to []byte) []byte {
	if c.kind == number {
		return strconv.AppendFloat(to, c.number, 'f', c.decimals, 64)
	}
	return append(to, c.text...)
}

// A Writer writes one table. A failure to write shows in Flush or Close.
type Writer struct {
	out    *bufio.Writer
	format format
}

type format interface {
	// row appends a row, or keeps it for flush.
	row(to []byte, cells []Cell) []byte
	flush(to []byte, last bool) []byte
}

// New starts a table in one of the formats. Aligned text may do without column names.
func New(w io.Writer, formatName string, columns ...string) *Writer {
	t := &Writer{out: bufio.NewWriterSize(w, 1<<16)}
	switch formatName {
	case JSON:
		t.format = &objects{keys: columns}
		return t
	case CSV:
		t.format = separated(',')
	case TSV:
		t.format = separated('\t')
	default:
		t.format = &aligned{}
	}
	if header := make([]Cell, len(columns)); len(columns) > 0 {
		for i, name := range columns {
			header[i] = String(name)
		}
		t.Row(header...)
	}
	return t
}

// Row adds a row.
func (t *Writer) Row(cells ...Cell) { t.write(t.format.row(t.out.AvailableBuffer(), cells)) }

// Flush writes out the rows so far.
func (t *Writer) Flush() error { return t.flush(false) }

// Close ends the table.
func (t *Writer) Close() error { return t.flush(true) }

func (t *Writer) flush(last bool) error {
	t.write(t.format.flush(t.out.AvailableBuffer(), last))
	return t.out.Flush()
}

func (t *Writer) write(p []byte) { _, _ = t.out.Write(p) } // bufio keeps the error for Flush
