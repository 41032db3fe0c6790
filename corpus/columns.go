package corpus

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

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
