package corpus

import (
	"errors"
	"io"
	"iter"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/wugsmith/wugsmith/lm"
)

// Words yields the normalised words of r in order, with repeats and stray entries, in bounded memory.
// It yields every complete line before it reads again, so a terminal or a co-process is answered at once.
// An error is the last thing that it yields.
func Words(r io.Reader, opts Options) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		in := reader{opts: opts, answering: true}
		err := in.read(r, func(entries []entry) error {
			for _, e := range entries {
				if !yield(e.word, nil) {
					return errStopped
				}
			}
			return nil
		})
		if err != nil && !errors.Is(err, errStopped) {
			yield("", err)
		}
	}
}

var errStopped = errors.New("the caller wants no more words")

// An entry is a word where it stands in a file.
type entry struct {
	word  string
	count float64 // 0 when the file gives none
}

// A layout is one way of arranging words in lines.
type layout interface {
	// split appends the entries of the next line, as they are written.
	split(entries []entry, line string) []entry
	// check reports a fault in the lines so far.
	check(atEnd bool) error
	// String describes the layout to the user.
	String() string
}

// A reader finds the layout of a file from its first lines, the head, and then splits every line by it.
type reader struct {
	opts Options
	// answering is for input that expects an answer to each line. The reader then never waits for a fuller head,
	// but thinks again as the head grows; and it takes no lone word for a header, which would shift every answer.
	answering bool

	layout  layout
	skipped []string // the title and header
	turkish bool
	entries []entry
}

// An answering reader keeps to its layout once it has seen this many lines.
const settledLines = 100

// read passes on the entries a block at a time. They are valid during the call.
func (in *reader) read(r io.Reader, use func([]entry) error) error {
	blocks, err := newBlockReader(r, in.opts)
	if err != nil {
		return err
	}
	var head []string
	headSize, given, settled := 0, 0, false
	for atEnd := false; !atEnd; {
		block, err := blocks.next()
		if atEnd = errors.Is(err, io.EOF); err != nil && !atEnd {
			return err
		}
		in.entries = in.entries[:0]
		if settled {
			for line := range strings.Lines(block) {
				in.split(line)
			}
		} else {
			for line := range strings.Lines(block) {
				head = append(head, strings.TrimSuffix(line, "\n"))
			}
			headSize += len(block)
			settled = headSize >= blockSize/2 || in.answering && len(head) >= settledLines
			if !settled && !atEnd && !in.answering {
				continue
			}
			if err := in.splitHead(head, given); err != nil {
				return err
			}
			given = len(head)
		}
		if err := use(in.entries); err != nil {
			return err
		}
		if err := in.layout.check(atEnd); err != nil {
			return err
		}
	}
	return nil
}

// splitHead decides the layout, and gathers the entries after the lines that were given before.
func (in *reader) splitHead(head []string, given int) error {
	start, err := in.detect(head)
	if err != nil {
		return err
	}
	in.turkish = looksTurkish(head)
	in.skipped = nil
	for i, line := range head {
		if i >= start {
			in.split(line)
		} else if hasContent(line) {
			in.skipped = append(in.skipped, strings.TrimSpace(line))
		}
		if i < given {
			in.entries = in.entries[:0]
		}
	}
	return nil
}

var jsonObjects = regexp.MustCompile(`^[\s\[]*\{\s*"[^"]*"\s*:`)

// detect sets the layout and returns the first line of the body.
func (in *reader) detect(head []string) (start int, err error) {
	if in.opts.Unit == lm.Symbols {
		in.layout, start, err = detectTranscriptions(head, in.opts.Column)
		return start, err
	}
	if jsonObjects.MatchString(strings.Join(head[:min(len(head), 3)], "")) {
		return 0, errors.New("this is JSON with objects in it: save the words as CSV or one a line, as with jq -r '.[].name'")
	}
	if start, ok := detectHunspell(head); ok {
		in.layout = hunspell{}
		return start, nil
	}
	if in.opts.Column != allColumns {
		if t, err := detectTable(head, in.opts.Column); err != nil {
			return 0, err
		} else if t != nil {
			in.layout = t
			return t.lines, nil
		}
	}
	start = skipTitle(head, in.opts.Column, in.answering)
	in.layout = detectPlain(head[start:], in.opts.Column)
	return start, nil
}

// missedColumn reports whether --column gave a name, and the file is a plain list without that header.
func (in *reader) missedColumn() bool {
	column := in.opts.Column
	_, isPlain := in.layout.(*plain)
	_, err := strconv.Atoi(column)
	return isPlain && err != nil && column != "" && column != allColumns && columnNamed(in.skipped, column) < 0
}

func (in *reader) split(line string) {
	kept := len(in.entries)
	in.entries = in.layout.split(in.entries, strings.TrimSuffix(line, "\n"))
	for _, e := range in.entries[kept:] {
		if e.word = in.normalize(e.word); e.word != "" {
			in.entries[kept] = e
			kept++
		}
	}
	in.entries = in.entries[:kept]
}

func (in *reader) normalize(word string) string {
	switch {
	case in.opts.Unit == lm.Symbols:
		return NormalizeSymbols(word)
	case in.turkish:
		word = strings.ReplaceAll(norm.NFC.String(word), "I", "ı")
	}
	return Normalize(word)
}

// looksTurkish reports whether İ and ı are so common that a capital I must be the capital of ı.
func looksTurkish(head []string) bool {
	text := norm.NFC.String(strings.Join(head, "\n"))
	turkish := strings.Count(text, "İ") + strings.Count(text, "ı")
	return turkish >= 2 && 6*turkish >= strings.Count(text, "I")+strings.Count(text, "i")
}
