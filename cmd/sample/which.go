package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/wugsmith/wugsmith"
	"github.com/wugsmith/wugsmith/internal/table"
)

type whichCommand struct {
	Words []string `arg:"" optional:"" name:"word" help:"Default: one a line from standard input."`
}

func (*whichCommand) Help() string {
	return `--weights says how likely each model is beforehand.

Example:

    sample which --model english --model checkpoints/french-2x256.safetensors thorough chateaux`
}

func (c *whichCommand) Run(ctx context.Context, a *app) error {
	models, err := a.open()
	if err != nil {
		return err
	}
	if _, err := wugsmith.Which(ctx, models, a.Weights, nil); err != nil { // before waiting for input
		return asUsage(err)
	}
	words, err := a.allGiven(ctx, c.Words)
	if err != nil {
		return err
	}
	origins, err := wugsmith.Which(ctx, models, a.Weights, words)
	if err != nil {
		return err
	}
	names, columns := shortNames(a.Models), []string{"word", "model", "probability"}
	for _, name := range names {
		columns = append(columns, "p("+name+")")
	}
	if a.piped() {
		columns = nil
	}
	out := table.New(os.Stdout, a.Format, columns...)
	for _, origin := range origins {
		cells := []table.Cell{table.String(origin.Word), {}, {}}
		if origin.Model >= 0 {
			cells[1], cells[2] = table.String(names[origin.Model]), table.Float(origin.Probabilities[origin.Model], 4)
		} else {
			fmt.Fprintf(os.Stderr, "No model can make %q; sample score says why.\n", origin.Word)
		}
		for _, p := range origin.Probabilities {
			cells = append(cells, table.Float(p, 4))
		}
		out.Row(cells...)
	}
	return out.Close()
}

// shortNames drops the folders and endings of paths, unless that would make two alike.
func shortNames(paths []string) (names []string) {
	for _, path := range paths {
		name := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
		if slices.Contains(names, name) {
			return paths
		}
		names = append(names, name)
	}
	return names
}
