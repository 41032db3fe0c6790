package corpus

import (
	"context"
	"errors"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/wugsmith/wugsmith/lm"
)

// notes matches what tables put around a description: a variant's name, the regions that use it, and anchors.
var notes = regexp.MustCompile(`^(\^|\{[^}]*\})|\$?(\([^()]*\)|\[[^\[\]]*\])?$`)

// LoadParts reads a table of Han characters. Each line holds a character and then its ideographic description
// sequences, parted by tabs, spaces or semicolons; whatever else it holds is passed over.
func LoadParts(ctx context.Context, path string, opts Options) (*lm.Parts, error) {
	text, err := LoadText(ctx, path, Options{Stdin: opts.Stdin})
	if err != nil {
		return nil, err
	}
	// Every character's first description goes before the others, so that none loses it to another's variant.
	var firsts, others strings.Builder
	for line := range strings.Lines(text) {
		character, rows := "", &firsts
		for field := range strings.FieldsFuncSeq(line, func(r rune) bool { return r <= ' ' || r == ';' || r == '\ufeff' }) {
			if character == "" {
				if utf8.RuneCountInString(field) == 1 {
					character = field
				}
				continue
			}
			if strings.ContainsAny(field, "^{$([") {
				field = notes.ReplaceAllString(field, "")
			}
			if field = norm.NFC.String(field); len(character) > 1 && norm.NFC.IsNormalString(character) && lm.IsDescription(field) {
				rows.WriteString(character + field + "\n")
				rows = &others
			}
		}
	}
	if firsts.Len() == 0 {
		return nil, fileError(path, errors.New("no descriptions in it: --parts needs lines such as \"好<tab>⿰女子\""))
	}
	return lm.NewParts(firsts.String() + others.String()), nil
}
