package corpus

import (
	"slices"
	"strings"
	"unicode"
)

const (
	maxPreamble = 20  // rows above a table's body
	sampleRows  = 500 // rows that decide what its columns hold
)

// A grid is the head of a file, split at one separator.
type grid struct {
	separator byte
	rows      [][]string // those with content
	lines     []int      // where each row ends in the head
	width     int        // of most rows that have several cells
	fit       float64    // the share of rows with that width, from the first of them on
}

// detectTable returns the table that head begins, or nil if it is none. column is the user's choice, if any.
func detectTable(head []string, column string) (*table, error) {
	var g grid
	for _, separator := range []byte{spaces, '\t', ';', ',', '|'} {
		if next := gridOf(head, separator); next.fit > g.fit {
			g = next
		}
	}
	if g.fit < 0.3 {
		return nil, nil
	}
	t := &table{separator: g.separator, width: g.width, trimmer: trimmerFor(head)}
	header, body := g.findHeader(column)
	if header >= 0 {
		t.names = g.rows[header]
	}
	if g.fit < 0.7 && knownNames(t.names) < 2 {
		return nil, nil
	}
	if body > 0 {
		t.lines = g.lines[body-1] + 1
	}
	g.rows = g.rows[body:]
	profiles := g.profiles()

	var err error
	if t.word, err = t.wordColumn(g, profiles, column); t.word < 0 {
		return nil, err
	}
	if t.count = t.countColumn(profiles); t.count >= 0 {
		t.decimal = decimalMark(profiles[t.count].cells)
	}
	return t, nil
}

func gridOf(head []string, separator byte) grid {
	g := grid{separator: separator}
	widths := map[int]int{}
	for i := 0; i < len(head) && len(g.rows) < sampleRows; i++ {
		line := head[i]
		if !hasContent(line) {
			continue
		}
		row, unclosed := appendCells(nil, line, separator)
		if unclosed >= 0 && (row[unclosed] != `"` || unclosed == len(row)-1) {
			if n := linesToClose(head[i+1:], separator); n > 0 {
				row, _ = appendCells(nil, strings.Join(head[i:i+1+n], " "), separator)
				i += n
			}
		}
		if separator == spaces && slices.ContainsFunc(row, func(c string) bool { return strings.ContainsAny(c, entrySeparators) && !isNumber(c) }) {
			row = []string{line}
		}
		g.rows, g.lines = append(g.rows, row), append(g.lines, i)
		if n := len(row); n > 1 {
			if widths[n]++; widths[n] >= widths[g.width] {
				g.width = n
			}
		}
	}
	first, full := slices.IndexFunc(g.rows, g.isFull), widths[g.width]
	if first < 0 || first > maxPreamble || first > full {
		return grid{}
	}
	g.fit = float64(full) / float64(len(g.rows)-first)
	if separator == spaces {
		for i, row := range g.rows[:first] {
			g.rows[i] = strings.Fields(strings.Join(row, " ")) // a header has no numbers to part its names
		}
		if g.width > 5 || first == full && knownNames(g.rows[0]) < 2 {
			return grid{} // prose with numbers in it, or "Paris" above "Apollo 11"
		}
	}
	return g
}

// linesToClose counts the lines that finish a quoted cell, or returns 0 if the next quote does not end a cell.
func linesToClose(lines []string, separator byte) int {
	for i, line := range lines[:min(len(lines), maxCellLines)] {
		if end := closingQuote(line); end >= 0 {
			if end+1 == len(line) || line[end+1] == separator {
				return i + 1
			}
			break
		}
	}
	return 0
}

func (g grid) isFull(row []string) bool { return len(row) == g.width }

// A profile is what a column holds.
type profile struct {
	cells   []string // those not empty
	numeric bool
	serial  bool // its numbers count the rows
	wordy   bool // it could be the words: filled in, short, and not a few labels repeated
}

func (g grid) profiles() []profile {
	profiles := make([]profile, g.width)
	for i := range profiles {
		p := &profiles[i]
		var numbers, steps, words, tokens int
		var previous float64
		distinct := map[string]bool{}
		for _, row := range g.rows {
			c := cell(row, i)
			if c == "" {
				continue
			}
			p.cells = append(p.cells, c)
			if x, ok := parseNumber(c, 0); ok {
				if numbers++; numbers > 1 && x == previous+1 {
					steps++
				}
				previous = x
			} else if !strings.ContainsFunc(c, unicode.IsDigit) || unicode.IsLetter([]rune(c)[0]) && !strings.ContainsAny(c, "/@") {
				words++
				tokens += 1 + strings.Count(c, " ")
				distinct[strings.ToLower(c)] = true
			}
		}
		// Two cells may be a header and its units.
		p.numeric = numbers > 0 && 2*numbers >= len(p.cells)-2 && 2*numbers >= len(p.cells)-slices.IndexFunc(p.cells, isNumber)
		p.serial = steps > 0 && 10*steps >= 9*(numbers-1)
		p.wordy = 2*words > len(g.rows) && tokens < 3*words && (3*len(distinct) > 2*words || len(distinct) > 50)
	}
	return profiles
}
