package phonotactics

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"
)

// A text is a piece of a rule file, with the line that it starts on.
type text struct {
	string
	line int
}

// A value is a TOML value. Unlike the library's decoded values, it keeps its line and the order of its keys.
type value struct {
	key   text
	kind  unstable.Kind
	text  text
	items []*value // of a table or an array
}

// readDocument returns a TOML file's top-level table.
func readDocument(file []byte) (*value, error) {
	file, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), file)
	file = bytes.ReplaceAll(file, []byte("\u00a0"), []byte(" ")) // text copied from a web page has no-break spaces
	if err == nil {
		err = toml.Unmarshal(file, new(map[string]any))
	}
	if err != nil {
		return nil, syntaxError(file, err)
	}
	var d document
	d.Reset(file)
	for i, c := range file {
		if c == '\n' {
			d.newlines = append(d.newlines, uint32(i))
		}
	}
	root := &value{key: text{line: 1}, kind: unstable.Table}
	for table := root; d.NextExpression(); {
		if node := d.Expression(); node.Kind == unstable.KeyValue {
			d.fill(d.descend(table, node), node.Value())
		} else {
			table = d.descend(root, node)
			table.kind = node.Kind
		}
	}
	return root, d.Error()
}

func syntaxError(file []byte, err error) error {
	line := 1
	if located, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ = located.Position()
	}
	advice := `write key = "text" or key = ["text", "text"], and each key once`
	switch {
	case !utf8.Valid(file) || bytes.IndexByte(file, 0) >= 0:
		advice = "save the file as UTF-8 text"
	case bytes.Count(file, []byte("\r")) > bytes.Count(file, []byte("\n")):
		advice = "save the file with LF or CRLF line ends"
	case bytes.Contains(file, []byte("```")):
		advice = "remove the lines that start with ```"
	case bytes.ContainsAny(file, "“”"):
		advice = `use straight quotes (") in place of curly ones`
	}
	return &Error{line, "this is not TOML: " + strings.TrimPrefix(err.Error(), "toml: "), advice}
}

type document struct {
	unstable.Parser
	newlines []uint32
}

func (d *document) textOf(node *unstable.Node) text {
	before, _ := slices.BinarySearch(d.newlines, node.Raw.Offset)
	t := text{norm.NFC.String(string(node.Data)), 1 + before}
	// TOML drops the line break that follows the opening of a multi-line string.
	if raw := d.Raw(node.Raw); node.Kind == unstable.String && len(raw) > 6 && raw[1] == raw[0] && (raw[3] == '\n' || raw[3] == '\r') {
		t.line++
	}
	return t
}

// descend returns the value that a node's dotted key names, and adds what is missing on the way.
func (d *document) descend(table *value, node *unstable.Node) *value {
	for keys := node.Key(); keys.Next(); {
		key := d.textOf(keys.Node())
		inner := table.get(key.string)
		if inner == nil {
			inner = &value{key: key, kind: unstable.Table}
			table.items = append(table.items, inner)
		}
		table = inner
	}
	return table
}

func (d *document) fill(v *value, node *unstable.Node) {
	v.kind, v.text = node.Kind, d.textOf(node)
	for children := node.Children(); children.Next(); {
		if child := children.Node(); node.Kind == unstable.InlineTable {
			d.fill(d.descend(v, child), child.Value())
		} else {
			v.items = append(v.items, &value{key: v.key})
			d.fill(v.items[len(v.items)-1], child)
		}
	}
	if v.kind == unstable.InlineTable {
		v.kind = unstable.Table
	}
}

// get returns the value of a key, or nil. A nil table has no keys.
func (v *value) get(key string) *value {
	if v != nil {
		for _, item := range v.items {
			if item.key.string == key {
				return item
			}
		}
	}
	return nil
}

// An Error is a mistake in a rule file.
type Error struct {
	Line              int
	Cause, Suggestion string
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %s; %s", e.Line, e.Cause, e.Suggestion) }
