package corpus

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// tallyLine matches a line that counts the list: "Total: 120", "120 words".
var tallyLine = regexp.MustCompile(`^\s*(?i:(total|count)( \pL+)?\s*[:=,]?\s*\d[\d,.]*( \pL+)?|\d[\d,.]* (words|names|entries)( in total| total)?)\.?\s*$`)

func isTally(line string) bool {
	return strings.ContainsAny(line, "0123456789") && tallyLine.MatchString(line)
}

// hasContent is false for blank lines, comments, code fences, rules and rows of bare separators.
func hasContent(line string) bool {
	line = strings.TrimSpace(line)
	if strings.HasPrefix(line, "# ") || strings.HasPrefix(line, "##") || strings.HasPrefix(line, "// ") || strings.HasPrefix(line, "```") {
		return false
	}
	return strings.TrimLeft(line, " \t,;|\"-=:#\x00\x1a") != ""
}

// skipTitle returns the first line after the titles and header of a list with no columns.
// When answering, it skips only what cannot be meant as a word.
func skipTitle(head []string, column string, answering bool) int {
	start := 0
	for i, titles := 0, 0; i < len(head) && titles < 3; i++ {
		if !hasContent(head[i]) {
			continue
		}
		line, rest := strings.TrimSpace(head[i]), head[i+1:]
		if _, err := strconv.Atoi(column); err != nil && column != allColumns && columnKey(line) == columnKey(column) && column != "" {
			return i + 1
		}
		if !slices.ContainsFunc(rest, hasContent) {
			break
		}
		if !answering && (roleOf(line) == plainName || kindOfName.MatchString(line) || isNumber(line)) {
			return i + 1
		}
		if !isTitle(line, rest, answering) {
			break
		}
		start, titles = i+1, titles+1
	}
	return start
}

// kindOfName matches a header such as "Product Name" or "brand_names".
var kindOfName = regexp.MustCompile(`^(?i)(\pL+[ _]){1,2}names?$`)

var titleWord = regexp.MustCompile(`(?i)\b(words?|names|list|wordlist|vocabulary|lexicon|glossary)\b`)

func isTitle(line string, rest []string, answering bool) bool {
	if strings.HasPrefix(rest[0], "===") || strings.HasPrefix(rest[0], "---") {
		return true
	}
	var spaced, colons, gaps, lines int
	for i, below := range rest {
		if below = strings.TrimSpace(below); !hasContent(below) || isTally(below) {
			continue
		}
		lines++
		if strings.Contains(below, " ") {
			spaced++
		}
		if strings.Contains(below, ":") {
			colons++
		}
		if lines > 1 && !hasContent(rest[i-1]) {
			gaps++
		}
	}
	length := len(strings.Fields(line))
	named := length >= 2 && length <= 8 && titleWord.MatchString(line) && !strings.ContainsAny(line, entrySeparators)
	return strings.HasSuffix(line, ":") && (length > 1 || colons == 0) ||
		!hasContent(rest[0]) && (named || length >= 3 && spaced == 0 && gaps == 0 && lines > 2) ||
		named && !answering && 5*spaced <= lines
}
