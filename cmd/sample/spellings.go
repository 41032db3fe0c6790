package main

import (
	"errors"
	"os"
	"slices"

	"github.com/wugsmith/wugsmith"
	"github.com/wugsmith/wugsmith/internal/table"
	"github.com/wugsmith/wugsmith/phonotactics"
)

// spellings are the columns that show each word in the other scripts of a model of sound rules.
type spellings struct {
	model *wugsmith.Model
	names []string
}

// chooseSpellings takes those that --show names. A person at a terminal sees them all.
func (a *app) chooseSpellings(model *wugsmith.Model) (spellings, error) {
	names := a.Show
	if len(names) == 0 && a.Format == table.Text && isTerminal(os.Stdout) {
		return spellings{model, model.OtherSpellings()}, nil
	}
	if slices.Equal(names, []string{"all"}) && len(model.OtherSpellings()) > 0 {
		names = model.OtherSpellings()
	}
	for _, name := range names { // a spelling that is unknown or faulty fails before any row is written
		_, err := model.Respell("", name)
		if _, illegal := errors.AsType[*phonotactics.IllegalError](err); !illegal {
			return spellings{}, err
		}
	}
	return spellings{model, names}, nil
}

func (s spellings) appendCells(cells []table.Cell, word string) []table.Cell {
	for _, name := range s.names {
		var cell table.Cell // empty for a word that breaks the rules
		if respelled, err := s.model.Respell(word, name); err == nil {
			cell = table.String(respelled)
		}
		cells = append(cells, cell)
	}
	return cells
}
