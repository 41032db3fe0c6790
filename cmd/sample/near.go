package main

import (
	"context"

	"github.com/wugsmith/wugsmith"
	"github.com/wugsmith/wugsmith/internal/cli"
	"github.com/wugsmith/wugsmith/internal/table"
)

type nearCommand struct {
	Word  string    `arg:"" help:"Real or invented."`
	Count cli.Count `short:"n" default:"10" placeholder:"N" help:"How many words. Default: 10."`
}

func (*nearCommand) Help() string {
	return `Example:

    sample near frumious -n 20`
}

func (c *nearCommand) Run(ctx context.Context, a *app) error {
	return a.withModel(ctx, func(model *wugsmith.Model) error {
		neighbours, err := model.Near(ctx, c.Word, int(c.Count))
		if err != nil {
			return err
		}
		out := a.wordTable("similarity")
		for _, n := range neighbours {
			out.Row(a.wordCells(n.Word, table.Float(n.Similarity, 3))...)
		}
		return out.Close()
	})
}
