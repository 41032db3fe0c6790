package corpus

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// entrySeparators part the entries of a line, and are never part of one.
const entrySeparators = ",;\t|，、；،\u0085\u2028\u2029"

// plain is the layout of a list with no columns.
type plain struct {
	atSpaces bool   // spaces part entries too
	gloss    string // what parts each entry from its definition, if it has one
	shape    shape
	trimmer
}

// detectPlain chooses between one entry a line, several, and prose.
func detectPlain(head []string, column string) layout {
	s := shapeOf(head)
	if gloss := glossMark(head, s); gloss != "" && column == "" {
		return &plain{gloss: gloss, trimmer: trimmerFor(head)}
	}
	if column == "" && s.isProse() {
		return prose{}
	}
	return &plain{atSpaces: column == allColumns || column == "" && s.isDump(), shape: s, trimmer: trimmerFor(head)}
}

// glossMark returns what follows the entry in a list of lines such as "wug - a small bird", or "".
func glossMark(head []string, s shape) string {
	for _, mark := range []string{" - ", " – ", " — ", ": ", " = ", " ("} {
		glossed := 0.0
		for _, line := range head {
			entry, gloss, ok := strings.Cut(withoutBullet(strings.TrimSpace(line)), mark)
			if ok && strings.Count(entry, " ") < 3 && !strings.ContainsAny(entry, entrySeparators) && !strings.Contains(gloss, mark) {
				glossed++
			}
		}
		if glossed > 1 && glossed >= 0.7*s.lines {
			return mark
		}
	}
	return ""
}

// A shape counts lines, the pieces that entrySeparators cut them into, and the tokens that spaces cut those into.
type shape struct {
	lines, pieces, tokens            float64
	distinct, capitalised, sentences float64 // tokens that are new, are in mixed case, end a sentence
}

func shapeOf(head []string) shape {
	var s shape
	seen := map[string]bool{}
	for _, line := range head {
		if !hasContent(line) {
			continue
		}
		s.lines++
		for piece := range strings.FieldsFuncSeq(withoutBullet(strings.TrimSpace(line)), isEntrySeparator) {
			tokens := strings.Fields(piece)
			s.pieces += float64(min(len(tokens), 1))
			for _, token := range tokens {
				s.tokens++
				lower := strings.ToLower(token)
				seen[lower] = true
				if token != lower && token != strings.ToUpper(token) {
					s.capitalised++
				}
				if last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(token, `"”’»)`)); unicode.Is(unicode.Sentence_Terminal, last) {
					s.sentences++
				}
			}
		}
	}
	s.distinct = float64(len(seen))
	return s
}

func (s shape) isProse() bool {
	return s.tokens >= 5*s.lines && s.tokens >= 3*s.pieces && s.sentences >= s.tokens/100 && s.distinct < 0.95*s.tokens
}

// isDump reports whether spaces part the entries. Names and phrases are short and share words (of, new, saint),
// while the words of a dump all differ; so the longer the pieces, the less variety it takes.
func (s shape) isDump() bool {
	length, variety := s.tokens/s.pieces, s.distinct/s.tokens
	switch {
	case length >= 12:
		return true
	case length >= 5:
		return variety >= 0.2
	case length < 4 && s.lines > 1 && s.capitalised > s.tokens/2: // full names
		return false
	case length >= 2.75:
		return variety >= 0.9
	}
	return length > 2.1 && variety >= 0.98 && s.tokens >= 60
}

func (p *plain) split(entries []entry, line string) []entry {
	if isBareWord(line) {
		return append(entries, entry{word: line})
	}
	if !hasContent(line) || isTally(line) {
		return entries
	}
	line = withoutBullet(strings.TrimSpace(line))
	if p.gloss != "" {
		line, _, _ = strings.Cut(line, p.gloss)
	}
	first := len(entries)
	for piece := range strings.FieldsFuncSeq(line, p.parts) {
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
	case p.gloss != "":
		return "one entry a line, up to " + quote(p.gloss)
	case p.atSpaces:
		return "several words a line (--column 1 keeps each line whole)"
	case p.shape.pieces > 1.5*p.shape.lines:
		return "several entries a line"
	case p.shape.tokens > 1.5*p.shape.lines:
		return "one entry a line, spaces and all (--column all splits them)"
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
