package corpus

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// entrySeparators part the entries of a line, and are never part of one.
const entrySeparators = ",;\t|，、；،\u0085\u2028\u2029"

// plain is the layout of a list with no columns.
type plain struct {
	atSpaces bool // spaces part entries too
	several  bool // most lines hold several
	trimmer
}

// detectPlain chooses between one entry a line, several, and prose.
func detectPlain(head []string, column string) layout {
	var lines, pieces, tokens, sentences int
	distinct := map[string]bool{}
	for _, line := range head {
		if !hasContent(line) {
			continue
		}
		lines++
		for piece := range strings.FieldsFuncSeq(withoutBullet(strings.TrimSpace(line)), isEntrySeparator) {
			if fields := strings.Fields(piece); len(fields) > 0 {
				pieces++
				tokens += len(fields)
				for _, token := range fields {
					distinct[strings.ToLower(token)] = true
					if last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(token, `"”’»)`)); unicode.Is(unicode.Sentence_Terminal, last) {
						sentences++
					}
				}
			}
		}
	}
	p := &plain{trimmer: trimmerFor(head), atSpaces: column == allColumns}
	if column == "" && pieces > 0 {
		// Names and phrases are short and share words (of, new, saint); the words of a dump all differ.
		length, variety := float64(tokens)/float64(pieces), float64(len(distinct))/float64(tokens)
		if tokens >= 5*lines && length >= 3 && 100*sentences >= tokens && (sentences > 1 || variety < 1) && variety < 0.95 {
			return prose{}
		}
		p.atSpaces = length >= 2.75 && variety >= 0.9 || length >= 5 && variety >= 0.2 || length >= 12
	}
	p.several = p.atSpaces || 2*pieces > 3*lines
	return p
}

func (p *plain) split(entries []entry, line string) []entry {
	if isBareWord(line) {
		return append(entries, entry{word: line})
	}
	if !hasContent(line) || tallyLine.MatchString(line) {
		return entries
	}
	first := len(entries)
	for piece := range strings.FieldsFuncSeq(withoutBullet(strings.TrimSpace(line)), p.parts) {
		entries = append(entries, entry{word: p.trim(piece)})
	}
	if last := len(entries) - 1; last > first && strings.Count(entries[last].word, ".") == 1 {
		entries[last].word = strings.TrimSuffix(entries[last].word, ".") // the full stop of "red, green, blue."
	}
	return entries
}

func (p *plain) parts(r rune) bool { return isEntrySeparator(r) || p.atSpaces && unicode.IsSpace(r) }

func (*plain) check(bool) error { return nil }

func (p *plain) String() string {
	switch {
	case p.atSpaces:
		return "several words a line (--column 1 keeps each line whole)"
	case p.several:
		return "several entries a line"
	}
	return "one entry a line"
}

func isEntrySeparator(r rune) bool { return strings.ContainsRune(entrySeparators, r) }

// isBareWord spares most lines all other work.
func isBareWord(line string) bool {
	for _, r := range line {
		if lower := r | 0x20; (lower < 'a' || lower > 'z') && (r < utf8.RuneSelf || !isLetterOrMark(r)) {
			return false
		}
	}
	return line != ""
}

// prose is the layout of running text. Its entries are runs of letters and digits, which an apostrophe or a
// single hyphen may join.
type prose struct{}

func (prose) split(entries []entry, line string) []entry {
	inWord := func(r rune) bool {
		return isLetterOrMark(r) || unicode.IsDigit(r) || unicode.Is(unicode.Cf, r) || strings.ContainsRune("'’-", r)
	}
	for run := range strings.FieldsFuncSeq(strings.ReplaceAll(line, "--", " "), func(r rune) bool { return !inWord(r) }) {
		entries = append(entries, entry{word: strings.Trim(run, "'’-")})
	}
	return entries
}

func (prose) check(bool) error { return nil }

func (prose) String() string { return "prose, so its distinct words are the list" }

// tallyLine matches a line that counts the list: "Total: 120", "120 words".
var tallyLine = regexp.MustCompile(`^\s*(?i:(total|count)( \pL+)?\s*[:=,]?\s*\d[\d,.]*( \pL+)?|\d[\d,.]* (words|names|entries)( in total| total)?)\.?\s*$`)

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
		if !answering && (roleOf(line) == plainName || isNumber(line)) {
			return i + 1
		}
		if !isTitle(line, rest, answering) {
			break
		}
		start, titles = i+1, titles+1
	}
	return start
}

var titleWord = regexp.MustCompile(`(?i)\b(words?|names|list|wordlist|vocabulary|lexicon|glossary)\b`)

func isTitle(line string, rest []string, answering bool) bool {
	if strings.HasPrefix(rest[0], "===") || strings.HasPrefix(rest[0], "---") {
		return true
	}
	var spaced, colons, gaps, lines int
	for i, below := range rest {
		if below = strings.TrimSpace(below); !hasContent(below) || tallyLine.MatchString(below) {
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
