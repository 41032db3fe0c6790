package main

import (
	"context"
	"fmt"
	"os"

	"github.com/wugsmith/wugsmith"
	"github.com/wugsmith/wugsmith/internal/cli"
	"github.com/wugsmith/wugsmith/internal/table"
)

type likeCommand struct {
	Words     []string  `arg:"" optional:"" name:"word" help:"Default: one a line from standard input."`
	Count     cli.Count `short:"n" default:"10" placeholder:"N" help:"Matches for each word. Default: 10."`
	Overlap   *float64  `placeholder:"SHARE" help:"The share of letters to keep in place, from 0 to 1. Default: two in three."`
	Tolerance float64   `placeholder:"X" help:"The most that the scores may differ. Default: take the closest."`
	wordFlags `group:"Which words"`
}

func (*likeCommand) Help() string {
	return `Each match has its word's length and a close score. Coltheart's N and OLD20 are measured against the model's list.

Examples:

    sample like garden window -n 5
    sample like --overlap 0.5 --tolerance 1 --format csv < stimuli.txt`
}

func (c *likeCommand) Run(ctx context.Context, a *app) error {
	return a.withModel(ctx, func(model *wugsmith.Model) error {
		words, err := a.allGiven(ctx, c.Words)
		if err != nil {
			return err
		}
		opts := wugsmith.LikeOptions{
			N: int(c.Count), Seed: a.seed(), Overlap: wugsmith.DefaultOverlap, Tolerance: c.Tolerance,
			Constraints: c.constraints(), Filter: c.filter(),
		}
		if c.Overlap != nil {
			opts.Overlap = *c.Overlap
		}
		all, err := model.Like(ctx, words, opts)
		if err != nil {
			return err
		}
		if err := c.print(a, all); err != nil {
			return err
		}
		unmatched := 0
		for _, matches := range all {
			if matches.Err != nil {
				fmt.Fprintf(os.Stderr, "sample: %q: %v\n", matches.Source.Text, matches.Err)
			}
			if len(matches.Matches) == 0 {
				unmatched++
			}
		}
		if unmatched > 0 {
			return fmt.Errorf("%d of %d words got no match", unmatched, len(all))
		}
		return nil
	})
}

func (c *likeCommand) print(a *app, all []wugsmith.Matches) error {
	out := a.wordTable("source", "score_diff", "distance", "coltheart_n", "old20")
	for _, matches := range all {
		for _, m := range matches.Matches {
			out.Row(a.wordCells(m.Word, table.String(matches.Source.Text),
				a.number(m.ScoreDiff), table.Int(m.Distance), table.Int(m.N), table.Float(m.OLD20, 2))...)
		}
	}
	return out.Close()
}
