package phonotactics

import (
	"cmp"
	"embed"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

//go:embed languages/*.toml
var languages embed.FS

const extension = ".toml"

// aliases are the names that stand for a built-in language in one of its spellings.
var aliases = map[string]struct{ name, spelling string }{
	"hindi": {"hindi-urdu", "devanagari"},
	"urdu":  {"hindi-urdu", "urdu"},
}

// A Builtin describes a language that comes with the program.
type Builtin struct {
	Name, Description string
	Spellings         []string // the default first
}

// Builtins lists the built-in languages by name. It compiles none of them.
func Builtins() (all []Builtin) {
	entries, _ := fs.ReadDir(languages, "languages")
	for _, entry := range entries {
		name := strings.TrimSuffix(entry.Name(), extension)
		file, _ := Source(name)
		if l, err := readLanguage(file); err == nil {
			all = append(all, Builtin{name, l.description, l.spellingNames()})
		}
	}
	return all
}

// Source returns the rule file of a built-in language, if there is one of that name.
func Source(name string) (file []byte, ok bool) {
	name = strings.ToLower(name)
	file, err := languages.ReadFile("languages/" + cmp.Or(aliases[name].name, name) + extension)
	return file, err == nil
}

// Handles reports whether [Open] is the way to open a model: it has a built-in language's name, or ends in .toml.
func Handles(pathOrName string) bool {
	_, builtIn := Source(pathOrName)
	return builtIn || strings.EqualFold(filepath.Ext(pathOrName), extension)
}

// Open compiles a built-in language or a rule file in one of its spellings, of which "" is the default.
func Open(pathOrName, spelling string) (*Model, error) {
	file, builtIn := Source(pathOrName)
	if builtIn {
		spelling = cmp.Or(spelling, aliases[strings.ToLower(pathOrName)].spelling)
	} else {
		f, err := os.Open(pathOrName)
		if err != nil {
			return nil, err
		}
		defer f.Close() //nolint:errcheck // only read
		if file, err = io.ReadAll(io.LimitReader(f, MaxFileSize+1)); err != nil {
			return nil, err
		}
	}
	m, err := Compile(file, spelling)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", pathOrName, err)
	}
	return m, nil
}
