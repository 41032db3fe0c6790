package corpus

import (
	"bufio"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// blockSize is how much is read at once, how much decides a file's layout, and the longest line kept in one piece.
const blockSize = 64 << 10

// LoadText returns a file as running text: decoded like a list, with \n for its line ends, and otherwise as it is.
func LoadText(ctx context.Context, path string, opts Options) (string, error) {
	var text strings.Builder
	err := withFile(ctx, path, opts, func(r io.Reader) error {
		blocks, err := newBlockReader(r, opts)
		for err == nil {
			var block string
			block, err = blocks.next()
			if text.WriteString(block); text.Len() > MaxText {
				return errTextTooLong
			}
		}
		if errors.Is(err, io.EOF) {
			return nil
		}
		return err
	})
	return text.String(), err
}

// withFile gives read a file that fails once ctx is done, and puts the file's name before any error.
func withFile(ctx context.Context, path string, opts Options, read func(io.Reader) error) error {
	source := opts.Stdin
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return fileError(path, err)
		}
		defer file.Close() //nolint:errcheck // only read
		if info, err := file.Stat(); err == nil && info.IsDir() {
			return fmt.Errorf("%s is a folder: name the files in it", path)
		}
		source = file
	} else if source == nil {
		source = os.Stdin
	}

	// Through a pipe, cancelling ends even a read that is waiting on a terminal.
	r, w := io.Pipe()
	defer r.Close() //nolint:errcheck // cannot fail
	defer context.AfterFunc(ctx, func() { w.CloseWithError(ctx.Err()) })()
	go func() {
		_, err := io.Copy(w, source)
		w.CloseWithError(err)
	}()
	err := read(r)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if err != nil {
		return fileError(path, err)
	}
	return nil
}

func fileError(path string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s: %w; check the path", path, err)
	}
	return fmt.Errorf("%s: %w", displayName(path), err)
}

func displayName(path string) string {
	if path == "-" {
		return "standard input"
	}
	return path
}

// refusedFormats lists, by their first bytes, the files that people mistake for word lists.
var refusedFormats = []struct{ magic, advice string }{
	{"PK\x03\x04", "this is a workbook, document or zip archive: save it as CSV or plain text, or unzip it"},
	{"\xd0\xcf\x11\xe0", "this is an Excel workbook or Word document: save it as CSV or plain text"},
	{"%PDF-", "this is a PDF: copy its words into a plain text file"},
	{`{\rtf`, "this is rich text (RTF): save it as plain text"},
}

var errBinary = errors.New("this is binary data, not text: give a plain text or CSV file (for UTF-16 with no byte-order mark, add --encoding utf-16le)")

// A blockReader turns bytes into blocks of whole lines of UTF-8, ended by \n alone.
// It reads only when it has no line to give, so that whoever is typing gets an answer.
type blockReader struct {
	r         io.Reader
	buf       []byte // read, and not yet given
	lines     int    // given so far
	started   bool
	afterCR   bool // the last block ended with \r, so a \n that opens the next is the same line end
	readError error
}

func newBlockReader(r io.Reader, opts Options) (*blockReader, error) {
	named, err := opts.encoding()
	if err != nil {
		return nil, err
	}
	in := bufio.NewReaderSize(r, blockSize)
	if startsWith(in, "\x1f\x8b") {
		unzipped, err := gzip.NewReader(in)
		if err != nil {
			return nil, describeReadError(err)
		}
		in = bufio.NewReaderSize(unzipped, blockSize)
	}
	for _, format := range refusedFormats {
		if startsWith(in, format.magic) {
			return nil, errors.New(format.advice)
		}
	}
	r = in
	// The decoder waits for three bytes, which a first word of one letter may not bring; so plain UTF-8 goes round it.
	if first, _ := in.Peek(1); opts.Encoding != "" || !isASCII(string(first)) {
		r = transform.NewReader(in, unicode.BOMOverride(named.NewDecoder()))
	}
	return &blockReader{r: r, buf: make([]byte, 0, blockSize)}, nil
}

// startsWith waits for no more input than it needs to answer.
func startsWith(in *bufio.Reader, magic string) bool {
	for n := 1; n <= len(magic); n++ {
		if start, _ := in.Peek(n); string(start) != magic[:n] {
			return false
		}
	}
	return true
}

func describeReadError(err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, gzip.ErrChecksum) || errors.Is(err, gzip.ErrHeader) {
		return fmt.Errorf("the file is cut short or damaged (%w): fetch or compress it again", err)
	}
	return err
}

// next returns the next block, or io.EOF. A line longer than blockSize comes in pieces, cut between words.
func (b *blockReader) next() (string, error) {
	end := 0
	for end == 0 {
		switch {
		case errors.Is(b.readError, io.EOF) && len(b.buf) > 0:
			end = len(b.buf)
		case b.readError != nil:
			return "", describeReadError(b.readError)
		case len(b.buf) == cap(b.buf):
			end = lastBreak(b.buf)
		default:
			end = b.fill()
		}
	}
	block := string(b.buf[:end])
	b.buf = b.buf[:copy(b.buf, b.buf[end:])]
	if !b.started && looksBinary(block+string(b.buf)) {
		return "", errBinary
	}
	b.started = true

	if b.afterCR {
		block = strings.TrimPrefix(block, "\n")
	}
	b.afterCR = strings.HasSuffix(block, "\r")
	block = strings.ReplaceAll(strings.ReplaceAll(block, "\r\n", "\n"), "\r", "\n")
	if !utf8.ValidString(block) {
		return "", b.encodingError(block)
	}
	b.lines += strings.Count(block, "\n")
	return block, nil
}

// fill reads once, and returns where the last line that it completed ends, or 0.
func (b *blockReader) fill() int {
	old := len(b.buf)
	n, err := b.r.Read(b.buf[old:cap(b.buf)])
	b.buf, b.readError = b.buf[:old+n], err
	for end := len(b.buf); end > old; end-- {
		if c := b.buf[end-1]; c == '\n' || c == '\r' {
			return end
		}
	}
	return 0
}

// lastBreak returns where to cut a piece of a line: after a comma or the like, else after a space, else between letters.
func lastBreak(piece []byte) int {
	const reach = 4 << 10
	start := len(piece) - reach
	tail := string(piece[start:])
	for _, breaks := range []string{entrySeparators, " "} {
		if i := strings.LastIndexAny(tail, breaks); i >= 0 {
			_, size := utf8.DecodeRuneInString(tail[i:])
			return start + i + size
		}
	}
	end := len(piece) - 1
	for end > start && !utf8.RuneStart(piece[end]) {
		end--
	}
	return end
}

// looksBinary lets pass the odd control character, as exports and terminals leave.
func looksBinary(text string) bool {
	controls := 0
	for _, c := range []byte(text) {
		if c < '\t' || c > '\r' && c < ' ' && c != '\x1b' {
			controls++
		}
	}
	return controls > 1 && controls > len(text)/50 || strings.HasPrefix(text, "\x00")
}

func (b *blockReader) encodingError(block string) error {
	number := b.lines
	for line := range strings.Lines(block) {
		if number++; !utf8.ValidString(line) {
			break
		}
	}
	return fmt.Errorf("line %d is not UTF-8: name the file's encoding, as in --encoding windows-1252, or save it as UTF-8", number)
}
