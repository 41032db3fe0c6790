package main

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"runtime/debug"
	"strings"

	"github.com/wugsmith/wugsmith"
	"github.com/wugsmith/wugsmith/internal/table"
)

type scoreCommand struct {
	Words   []string `arg:"" optional:"" name:"word" help:"Default: one a line from standard input."`
	Explain bool     `help:"Show each letter's surprise; $$ is the word's end."`
}

func (*scoreCommand) Help() string {
	return `The score is -ln p, so lower is more plausible. The percentile is the share of real words of the same length that are less plausible: gibberish is near 0.

Examples:

    sample score blick bnick --explain
    sample score --format tsv < names.txt`
}

func (c *scoreCommand) Run(ctx context.Context, a *app) error {
	debug.SetGCPercent(20) // the batches are large and short-lived; this keeps the peak near what is in use
	return a.withModel(ctx, func(model *wugsmith.Model) error {
		columns := []string{"per_letter", "percentile", "note"}
		if c.Explain {
			columns = []string{"per_letter", "percentile", "surprises", "note"}
		}
		out := a.wordTable(columns...)
		started := false
		options := wugsmith.ScoreOptions{Percentile: true, Explain: c.Explain}
		for batch, err := range model.ScoreStream(ctx, a.given(ctx, c.Words), options) {
			if err != nil {
				if started {
					_ = out.Close() // the first failure is the one to report
				}
				return err
			}
			started = true
			for _, word := range batch {
				out.Row(c.row(a, word)...)
			}
			if err := out.Flush(); err != nil {
				return err
			}
		}
		return out.Close()
	})
}

func (c *scoreCommand) row(a *app, word wugsmith.Scored) []table.Cell {
	var percentile, note table.Cell
	switch {
	case word.Err != nil:
		note = table.String(word.Err.Error())
	case math.IsInf(word.Score, 1):
		note = table.String("the model rules this word out")
	default:
		percentile = table.Float(word.Percentile, 1)
	}
	if !c.Explain {
		return a.wordCells(word.Word, a.number(word.PerLetter), percentile, note)
	}
	var surprises []string
	for _, s := range word.Surprises {
		surprises = append(surprises, fmt.Sprintf("%s:%.2f", cmp.Or(s.Letter, "$"), s.Nats))
	}
	return a.wordCells(word.Word, a.number(word.PerLetter), percentile, table.String(strings.Join(surprises, " ")), note)
}
