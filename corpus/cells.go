package corpus

import "strings"

// spaces is the separator of `word count` lines, whose cells are numbers and the runs of words between them.
const spaces = ' '

// appendCells splits a row. It also returns the first cell whose quote is never closed, and is therefore read as
// an ordinary character, or -1.
//
// encoding/csv will not do: it must know the separator before it reads, and a lone quote, as frequency lists
// hold, makes it either fail or swallow the lines below.
func appendCells(cells []string, row string, separator byte) (_ []string, unclosed int) {
	if separator == spaces {
		return appendSpacedCells(cells, row), -1
	}
	unclosed = -1
	for {
		from := 0
		if quoted, ok := strings.CutPrefix(strings.TrimLeft(row, " "), `"`); ok {
			if end := closingQuote(quoted); end >= 0 {
				from = len(row) - len(quoted) + end
			} else if unclosed < 0 {
				unclosed = len(cells)
			}
		}
		end := strings.IndexByte(row[from:], separator)
		if end < 0 {
			return append(cells, unquote(row)), unclosed
		}
		cells, row = append(cells, unquote(row[:from+end])), row[from+end+1:]
	}
}

func closingQuote(text string) int {
	for i := 0; i < len(text); i++ {
		if text[i] == '"' {
			if !strings.HasPrefix(text[i+1:], `"`) {
				return i
			}
			i++
		}
	}
	return -1
}

func unquote(cell string) string {
	cell = strings.TrimSpace(cell)
	if len(cell) < 2 || cell[0] != '"' || cell[len(cell)-1] != '"' {
		return cell
	}
	return strings.TrimSpace(strings.ReplaceAll(cell[1:len(cell)-1], `""`, `"`))
}

func appendSpacedCells(cells []string, row string) []string {
	start, end := -1, 0 // of the words since the last number
	for offset := 0; offset < len(row); {
		token, _, _ := strings.Cut(row[offset:], " ")
		if isNumber(token) {
			if start >= 0 {
				cells, start = append(cells, row[start:end]), -1
			}
			cells = append(cells, token)
		} else if token != "" {
			if start < 0 {
				start = offset
			}
			end = offset + len(token)
		}
		offset += len(token) + 1
	}
	if start >= 0 {
		cells = append(cells, row[start:end])
	}
	return cells
}
