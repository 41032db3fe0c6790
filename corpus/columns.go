package corpus

import (
	"fmt"
	"slices"
	"strconv"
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
	if first < 0 || first > maxPreamble || first > full || first == full && separator == spaces || separator == spaces && g.width > 5 {
		return grid{}
	}
	g.fit = float64(full) / float64(len(g.rows)-first)
	if separator == spaces {
		for i, row := range g.rows[:first] {
			g.rows[i] = strings.Fields(strings.Join(row, " ")) // a header has no numbers to part its names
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

// findHeader returns the row that names the columns, or -1, and the first row of the body.
func (g grid) findHeader(column string) (header, body int) {
	profiles := g.profiles()
	// labels reports whether a row has text above the columns of numbers, as a header or a row of units does.
	labels := func(row []string) bool {
		found := false
		for i, p := range profiles {
			if c := cell(row, i); p.numeric && c != "" {
				if strings.ContainsFunc(c, unicode.IsDigit) || isMissingValue(c) {
					return false
				}
				found = true
			}
		}
		return found
	}

	header, best := -1, 0
	hasNumbers := slices.ContainsFunc(profiles, func(p profile) bool { return p.numeric })
	for i, row := range g.rows[:min(len(g.rows), maxPreamble)] {
		if len(row) < 2 || slices.ContainsFunc(row, isNumber) && !labels(row) {
			continue
		}
		score := 2 * knownNames(row)
		if _, err := strconv.Atoi(column); err != nil && columnNamed(row, column) >= 0 {
			score += 100
		}
		switch {
		case labels(row) && g.isFull(row):
			score++
		case score == 2 && (!g.isFull(row) || hasNumbers || g.followsData(i) || !slices.ContainsFunc(row, namesWords)):
			score = 0 // one familiar word, as any row may hold
		case score < 100 && i > 0 && !hasNumbers && knownNames(row) < len(row)-1:
			score = 0
		}
		if score > best {
			header, best = i, score
		}
	}
	if header < 0 {
		return -1, max(0, slices.IndexFunc(g.rows, func(row []string) bool {
			if isBareWord(row[0]) && row[0] != strings.ToUpper(row[0]) && row[0] == strings.ToLower(row[0]) && len(row) <= g.width {
				return true // no title is one small word
			}
			return g.isFull(row) && (!hasNumbers || slices.ContainsFunc(row, isNumber) || g.separator != spaces && row[1] != "")
		}))
	}
	for body = header + 1; body < len(g.rows) && labels(g.rows[body]); body++ {
	}
	return header, body
}

// followsData reports whether a full row stands above row i.
func (g grid) followsData(i int) bool {
	return slices.ContainsFunc(g.rows[:i], func(row []string) bool { return g.isFull(row) && row[1] != "" })
}

func isMissingValue(cell string) bool {
	return strings.HasPrefix(cell, "#") && len(cell) > 1 || slices.Contains([]string{"", "na", "nan", "null", "none", "inf", "infinity", "unknown"}, columnKey(cell))
}

func namesWords(name string) bool { return roleOf(name) == plainName || roleOf(name) == likelyName }

func knownNames(row []string) int {
	known := 0
	for _, name := range row {
		if roleOf(name) != 0 {
			known++
		}
	}
	return known
}

// columnNamed finds a column by its name, or returns -1.
func columnNamed(names []string, name string) int {
	key := columnKey(name)
	return slices.IndexFunc(names, func(n string) bool { return key != "" && columnKey(n) == key })
}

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

// wordColumn returns -1 and no error for rows that are words from side to side, and so no table.
func (t *table) wordColumn(g grid, profiles []profile, column string) (int, error) {
	all := columnsWhere(t.width, func(int) bool { return true })
	if n, err := strconv.Atoi(column); err == nil && n >= 1 && n <= t.width {
		return n - 1, nil
	} else if i := columnNamed(t.names, column); i >= 0 {
		return i, nil
	} else if column != "" {
		return -1, fmt.Errorf("--column %s is not in the table: choose from %s", column, t.describe(all, g))
	}

	filled := columnsWhere(t.width, func(i int) bool { return len(profiles[i].cells) > 0 })
	choices := columnsWhere(t.width, func(i int) bool { return profiles[i].wordy })
	if len(filled) > 1 && len(choices) == len(filled) && knownNames(t.names) < 2 && g.isPaste(len(filled), t.names != nil) {
		return -1, nil
	}
	for _, role := range []columnRole{likelyName, plainName} {
		if named := columnsWhere(len(t.names), func(i int) bool { return roleOf(t.names[i]) == role && (i >= t.width || !profiles[i].numeric) }); len(named) > 0 {
			choices = named
		}
	}
	if len(choices) == 0 { // the words repeat, or are long
		choices = slices.DeleteFunc(slices.Clone(filled), func(i int) bool { return profiles[i].numeric || roleOf(cell(t.names, i)) != 0 })
		if len(choices) == len(filled) && t.names == nil {
			return -1, nil
		}
		if len(choices) == 0 && knownNames(t.names) > 1 {
			return -1, fmt.Errorf("no column looks like words: choose with --column from %s", t.describe(all, g))
		}
	}
	switch {
	case len(choices) == 1 && (len(g.rows) > 1 || t.names != nil || len(filled) == 2 && profiles[filled[0]].numeric != profiles[filled[1]].numeric):
		return choices[0], nil
	case len(choices) == 0 || len(g.rows) < 2 && t.names == nil:
		return -1, nil
	}
	return -1, fmt.Errorf("several columns could hold the words: choose with --column from %s, or take every word with --column all", t.describe(choices, g))
}

// isPaste reports whether columns that all hold words are more likely one list, wrapped, than a table.
func (g grid) isPaste(columns int, hasHeader bool) bool {
	if hasHeader {
		return columns >= 5
	}
	last := g.rows[len(g.rows)-1]
	return columns >= 3 || len(g.rows) < 3 || len(last) < g.width || g.rows[0][g.width-1] == ""
}

func (t *table) countColumn(profiles []profile) int {
	isCount := func(i int) bool { return i != t.word && profiles[i].numeric }
	if knownNames(t.names) > 0 {
		if named := columnsWhere(t.width, func(i int) bool { return isCount(i) && roleOf(cell(t.names, i)) == countName }); len(named) > 0 {
			return named[0]
		}
		return -1
	}
	// Before the words, numbers that run 1, 2, 3 are ranks.
	if numbers := columnsWhere(t.width, func(i int) bool { return isCount(i) && (!profiles[i].serial || i > t.word) }); len(numbers) == 1 {
		return numbers[0]
	}
	return -1
}

func columnsWhere(width int, holds func(column int) bool) []int {
	var columns []int
	for i := range width {
		if holds(i) {
			columns = append(columns, i)
		}
	}
	return columns
}

// describe lists columns by number, with their names or else their first cells.
func (t *table) describe(columns []int, g grid) string {
	shown := table{names: t.names}
	if shown.names == nil && len(g.rows) > 0 {
		shown.names = g.rows[0]
	}
	var labels []string
	for _, column := range columns[:min(len(columns), 12)] {
		labels = append(labels, shown.label(column))
	}
	return strings.Join(labels, ", ")
}
