package corpus

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/wugsmith/wugsmith/lm"
)

// NormalizeSymbols is [Normalize] for a word of symbols. Case stays, since S and s are two sounds in X-SAMPA.
func NormalizeSymbols(word string) string { return strings.Join(strings.Fields(CleanText(word)), " ") }

// transcriptions is the layout of words written as symbols between spaces, alone or in a pronouncing dictionary.
type transcriptions struct {
	separator   *regexp.Regexp // between columns; nil when there are none
	word, count int            // columns; count is -1 when there is none
	headword    bool           // the first symbol of a line is the word's spelling
}

var (
	columnSeparators = []*regexp.Regexp{
		regexp.MustCompile(`\t`), regexp.MustCompile(`": *"`), regexp.MustCompile(`,`), regexp.MustCompile(`;`), regexp.MustCompile(`  +`),
	}
	transcriptionNames = []string{"pronunciation", "transcription", "phonemes", "phones", "symbols", "ipa", "arpabet"}
)

// detectTranscriptions returns the layout and the first line of its body.
func detectTranscriptions(head []string, column string) (t *transcriptions, start int, err error) {
	t = &transcriptions{count: -1}
	lines := slices.DeleteFunc(slices.Clone(head), func(line string) bool { return t.cells(line) == nil })
	if len(lines) == 0 {
		return t, 0, nil
	}
	for _, separator := range columnSeparators {
		lacking := slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return separator.MatchString(strings.TrimSpace(line)) })
		if 5*len(lacking) < len(lines) {
			t.separator = separator
			break
		}
	}
	var spaces, numbers []int // by column
	firsts := map[string]bool{}
	for _, line := range lines {
		for i, c := range t.cells(line) {
			if i == len(spaces) {
				spaces, numbers = append(spaces, 0), append(numbers, 0)
			}
			if isNumber(c) {
				numbers[i]++
			} else {
				spaces[i] += strings.Count(c, " ")
			}
		}
		firsts[strings.Fields(line)[0]] = true
	}
	t.word = slices.Index(spaces, slices.Max(spaces))
	n, err := strconv.Atoi(column)
	numbered := err == nil && n <= len(spaces)
	if numbered {
		t.word = n - 1
	}
	if named, after := t.findHeader(head, column); named >= 0 && (numbered || column == "") {
		start = after
	} else if named >= 0 {
		t.word, start = named, after
	} else if column != "" && !numbered {
		return nil, 0, fmt.Errorf("--column %s is not in the table: give a number from 1 to %d", column, len(spaces))
	}
	if last := len(numbers) - 1; last != t.word && 2*numbers[last] > len(lines) {
		t.count = last
	}
	const mostSymbols = 200 // of any language; words are more
	t.headword = t.separator == nil && column == "" && len(firsts) > max(mostSymbols, len(lines)/2)
	return t, start, nil
}

// findHeader looks among the first lines for the name of the symbols' column, and returns that column, or -1, and the
// line after it.
func (t *transcriptions) findHeader(head []string, column string) (named, after int) {
	const mostTitleLines = 10
	for i, line := range head[:min(len(head), mostTitleLines)] {
		names := t.cells(line)
		if named := columnNamed(names, column); named >= 0 {
			return named, i + 1
		}
		if slices.Contains(transcriptionNames, columnKey(cell(names, t.word))) {
			return t.word, i + 1
		}
	}
	return -1, 0
}

// cells returns nil for a line that holds no entry.
func (t *transcriptions) cells(line string) []string {
	line, _, _ = strings.Cut(strings.TrimSpace(line), " # ")
	if !hasContent(line) || strings.HasPrefix(line, ";;;") {
		return nil
	}
	if t.separator == nil {
		return []string{line}
	}
	cells := t.separator.Split(line, -1)
	for i, c := range cells {
		cells[i] = strings.Trim(c, `", `)
	}
	return cells
}

func (t *transcriptions) split(entries []entry, line string) []entry {
	cells := t.cells(line)
	e := entry{word: cell(cells, t.word)}
	if t.headword {
		_, e.word, _ = strings.Cut(e.word, " ")
	}
	if count, ok := parseNumber(cell(cells, t.count), 0); ok && isWeight(count) {
		e.count = count
	}
	return append(entries, e)
}

func (*transcriptions) check(bool) error { return nil }

func (t *transcriptions) String() string {
	switch {
	case t.headword:
		return "a headword and then its symbols (--column 1 keeps each line whole)"
	case t.separator != nil:
		return fmt.Sprintf("a table with symbols in column %d", t.word+1)
	}
	return "the symbols of one word a line"
}

// dropOverlong is all the cleaning that symbols get, since any sign may be one.
func (s *source) dropOverlong(words []string, counts []float64) ([]string, []float64) {
	return s.dropWhere(words, counts, func(word string) string {
		if strings.Count(word, " ") >= MaxWordLength {
			return fmt.Sprintf("longer than %d %ss", MaxWordLength, lm.Symbols)
		}
		return ""
	})
}
