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
	names := t.cells(lines[0])
	if n, err := strconv.Atoi(column); err == nil && n <= len(spaces) {
		t.word = n - 1
	} else if i := columnNamed(names, column); i >= 0 {
		t.word = i
	} else if column != "" {
		return nil, 0, fmt.Errorf("--column %s is not in the table: give a number from 1 to %d", column, len(spaces))
	}
	if name := columnKey(cell(names, t.word)); name != "" && (name == columnKey(column) || slices.Contains(transcriptionNames, name)) {
		start = slices.Index(head, lines[0]) + 1
	}
	if last := len(numbers) - 1; last != t.word && 2*numbers[last] > len(lines) {
		t.count = last
	}
	const mostSymbols = 200 // of any language; words are more
	t.headword = t.separator == nil && column == "" && len(firsts) > max(mostSymbols, len(lines)/2)
	return t, start, nil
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
