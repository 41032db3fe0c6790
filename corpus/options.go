package corpus

import (
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"

	"github.com/wugsmith/wugsmith/lm"
)

// Options say how to read files. The zero value suits most.
type Options struct {
	Encoding      string    // of files with no byte-order mark, by its name on the web; UTF-8 if empty
	Column        string    // a table's words, by name or by number from 1; "all" takes every word of every line
	Weights       string    // how counts weigh words: log (the default), linear or none
	SourceWeights []float64 // each file's quality; nil when they are equal
	Stdin         io.Reader // what the path "-" reads; os.Stdin if nil

	Text  bool    // [Load] takes the files as running text
	Unit  lm.Unit // [lm.Words] implies Text
	Parts string  // the path of a table for [LoadParts]
}

// allColumns is the Column that takes every word.
const allColumns = "all"

// Validate finds the mistakes that need no file to show, so that a command can report them as wrong usage.
func (o Options) Validate() error {
	switch o.Weights {
	case "", "log", "linear", "none":
	default:
		return fmt.Errorf("--weights is %q: use log, linear or none", o.Weights)
	}
	for _, quality := range o.SourceWeights {
		if !isWeight(quality) {
			return fmt.Errorf("--source-weights holds %v: give each file a number above 0", quality)
		}
	}
	if n, err := strconv.Atoi(o.Column); err == nil && n < 1 {
		return fmt.Errorf("--column is %d: columns are numbered from 1", n)
	}
	switch _, err := lm.ParseUnit(string(o.Unit)); {
	case err != nil:
		return err
	case o.Parts != "" && o.Unit != lm.Letters:
		return fmt.Errorf("--parts takes letters apart, so it cannot go with --unit %v: leave one out", o.Unit)
	case o.isText() && (o.Column != "" || o.Weights != "" || o.SourceWeights != nil):
		return errors.New("--column, --weights and --source-weights are for word lists: leave them out for running text")
	}
	_, err := o.encoding()
	return err
}

func (o Options) isText() bool { return o.Text || o.Unit == lm.Words }

func (o Options) encoding() (encoding.Encoding, error) {
	if o.Encoding == "" {
		return encoding.Nop, nil
	}
	named, err := htmlindex.Get(o.Encoding)
	if err != nil {
		return nil, fmt.Errorf("--encoding %q is unknown: try windows-1252, latin1, windows-1251, shift_jis, gbk or utf-16le", o.Encoding)
	}
	return named, nil
}

// isWeight accepts positive numbers that stay finite and positive when added up and multiplied together.
func isWeight(x float64) bool { return x > 0 && math.Abs(math.Log10(x)) <= 60 }
