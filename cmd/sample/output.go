package main

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"golang.org/x/term"

	"github.com/wugsmith/wugsmith"
	"github.com/wugsmith/wugsmith/internal/table"
)

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

// piped reports whether text goes to another program, which wants no header.
func (a *app) piped() bool { return a.Format == table.Text && !isTerminal(os.Stdout) }

// wordTable starts a table whose rows begin with wordCells.
func (a *app) wordTable(more ...string) *table.Writer {
	if a.piped() {
		return table.New(os.Stdout, a.Format)
	}
	return table.New(os.Stdout, a.Format, slices.Concat([]string{"word", "score", "real"}, a.spellings.names, more)...)
}

func (a *app) wordCells(word wugsmith.Word, more ...table.Cell) []table.Cell {
	cells := append(make([]table.Cell, 0, 3+len(more)), table.String(word.Text), a.number(word.Score), table.Bool(word.Real))
	return append(a.spellings.appendCells(cells, word.Text), more...)
}

// number is short for people and longer for programs.
func (a *app) number(x float64) table.Cell {
	if a.Format == table.Text {
		return table.Float(x, 2)
	}
	return table.Float(x, 4)
}

func (a *app) printProse(text string) error {
	text = strings.TrimSuffix(text, "\n")
	if a.Format == table.Text {
		_, err := fmt.Println(text)
		return err
	}
	out := table.New(os.Stdout, a.Format, "paragraph")
	for paragraph := range strings.SplitSeq(text, "\n\n") {
		out.Row(table.String(paragraph))
	}
	return out.Close()
}

// failed reports whether an error leaves nothing to print. Too few words are printed all the same.
func failed(err error) bool {
	short, ok := errors.AsType[*wugsmith.ShortError](err)
	return err != nil && (!ok || short.Found == 0)
}
