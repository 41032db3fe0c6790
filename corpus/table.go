package corpus

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// A table is the layout of CSV, TSV and `word count` lines.
type table struct {
	separator   byte
	width       int
	word, count int      // columns; count is -1 when there is none
	names       []string // nil without a header
	decimal     byte     // of the counts
	trimmer

	lines     int // seen so far, the header included
	rows      int
	sum       float64 // of the counts so far, to know a total by
	largest   float64 // likewise
	totalled  bool
	open      []string // the lines of a row whose quoted cell has yet to close
	cells     []string
	openSince int
}

// maxCellLines is how many lines a quoted cell may span before its quote is taken for a mistake.
const maxCellLines = 200

func (t *table) split(entries []entry, line string) []entry {
	t.lines++
	if t.open != nil {
		if t.open = append(t.open, line); closingQuote(line) < 0 || len(t.open) > maxCellLines {
			return entries
		}
		line = strings.Join(t.open, " ")
	} else if !hasContent(line) {
		return entries
	}
	if t.separator == spaces {
		line = strings.ReplaceAll(line, "\t", " ")
	}
	var unclosed int
	t.cells, unclosed = appendCells(t.cells[:0], line, t.separator)
	if unclosed >= 0 && (len(t.cells) != t.width || unclosed == t.width-1 || t.separator != '\t' && t.cells[unclosed] != `"`) {
		if t.open == nil {
			t.open, t.openSince = []string{line}, t.lines
		}
		return entries
	}
	t.open = nil

	e := entry{word: t.trim(cell(t.cells, t.word))}
	if t.separator == spaces && len(t.cells) == 1 {
		e.word = t.trim(t.cells[0]) // its number is missing, on whichever side
	}
	if count, ok := parseNumber(cell(t.cells, t.count), t.decimal); ok && isWeight(count) {
		e.count = count
	}
	if t.isTotal(e) || t.totalled && e.count == 0 { // what follows a total and has no count is a footnote
		t.totalled = t.count >= 0
		return entries
	}
	t.rows++
	t.sum, t.largest = t.sum+e.count, max(t.largest, e.count)
	return append(entries, e)
}

// cell is empty for a column that the row lacks.
func cell(row []string, column int) string {
	if column < 0 || column >= len(row) {
		return ""
	}
	return row[column]
}

var totalLabels = []string{"total", "totals", "sum", "grand total", "subtotal", "totale", "totaal", "somme", "summe", "gesamt", "итого", "всего", "合計", "合计"}

// isTotal tells a row that sums up the table from the row of the word "total".
func (t *table) isTotal(e entry) bool {
	if !slices.ContainsFunc(totalLabels, func(label string) bool { return len(label) == len(e.word) && strings.EqualFold(label, e.word) }) {
		return false
	}
	if e.count > 0 {
		return t.rows > 1 && (math.Abs(e.count-t.sum) <= t.sum/1000 || (e.count == float64(t.rows) || e.count > t.largest) && e.word[0] < 'a')
	}
	texts := 0
	for _, c := range t.cells {
		if c != "" && !isNumber(c) && c[0] != '=' {
			texts++
		}
	}
	return texts == 1 && e.word[0] < 'a'
}

func (t *table) check(atEnd bool) error {
	if t.open != nil && (atEnd || len(t.open) > maxCellLines) {
		return fmt.Errorf("line %d opens a quote that is never closed: close or remove it", t.openSince)
	}
	return nil
}

func (t *table) String() string {
	if t.count < 0 {
		return "a table with words in column " + t.label(t.word)
	}
	return fmt.Sprintf("a table with words in column %s and counts in column %s", t.label(t.word), t.label(t.count))
}

func (t *table) label(column int) string {
	if name := cell(t.names, column); name != "" {
		return fmt.Sprintf("%d (%s)", column+1, quote(name))
	}
	return fmt.Sprint(column + 1)
}
