package corpus

import (
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// groupedNumber matches digits in thousands: 1,234.5, 1.234,5, 1 234, 1'234 or India's 1,23,456.
var groupedNumber = regexp.MustCompile(`^[1-9]\d{0,2}(?:([,. '])\d{2,3})*?([,. '])\d{3}(?:([,.])\d+)?$`)

// parseNumber reads a number as spreadsheets write them. decimal is the column's decimal mark, if it is known,
// and settles whether 1.234 is above a thousand.
func parseNumber(cell string, decimal byte) (float64, bool) {
	cell = strings.TrimSpace(cell)
	if first, _ := utf8.DecodeRuneInString(cell); !strings.ContainsRune("0123456789-+.", first) && (first < '０' || first > '９') {
		return 0, false
	}
	if n, err := strconv.ParseUint(cell, 10, 64); err == nil {
		return float64(n), true
	}
	cell = strings.TrimSpace(strings.TrimSuffix(norm.NFKC.String(cell), "%"))
	if match := groupedNumber.FindStringSubmatch(cell); match != nil {
		if group := match[2]; group[0] != decimal && (match[1] == "" || match[1] == group) {
			cell = strings.ReplaceAll(cell, group, "")
		}
	}
	x, err := strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64)
	return x, err == nil
}

func isNumber(cell string) bool {
	_, ok := parseNumber(cell, 0)
	return ok
}

// decimalMark returns the mark that a column of numbers shows to be decimal, or 0 if it shows none.
func decimalMark(cells []string) byte {
	points := 0
	for _, cell := range cells {
		i := strings.LastIndexAny(cell, ".,")
		if i < 0 || !isNumber(cell) {
			continue
		}
		if i == 0 || cell[0] == '0' || len(cell)-i != 4 || i > 3 && !strings.ContainsAny(cell[:i], cell[i:i+1]) {
			return cell[i]
		}
		if cell[i] == '.' && strings.Count(cell, ".") == 1 {
			points++
		}
	}
	if points == len(cells) {
		return '.'
	}
	return 0
}
