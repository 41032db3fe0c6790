package main

import (
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/wugsmith/wugsmith"
	"github.com/wugsmith/wugsmith/corpus"
	"github.com/wugsmith/wugsmith/internal/cli"
	"github.com/wugsmith/wugsmith/internal/table"
)

type statsCommand struct {
	Files []string  `arg:"" name:"file" help:"Text to count; - is standard input."`
	Count cli.Count `short:"n" default:"10" placeholder:"N" help:"Rows in each table. Default: 10."`
	Order cli.Count `default:"3" placeholder:"N" help:"The longest n-grams. Default: 3."`
}

func (*statsCommand) Help() string {
	return `It needs no model. A word is a run of letters, such as well or don't, and _ is the space between two words.

Examples:

    sample stats novel.txt
    sample stats novel.txt --order 5 -n 1000 --format csv`
}

func (c *statsCommand) Run(ctx context.Context, a *app) error {
	text, err := corpus.LoadProse(ctx, c.Files, a.reading(ctx))
	if err != nil {
		return err
	}
	stats, err := wugsmith.Stats(ctx, text, wugsmith.StatsOptions{Order: int(c.Order), N: int(c.Count)})
	if err != nil {
		return asUsage(err)
	}
	// A space among letters has to be seen.
	for _, t := range stats.Letters {
		for i := range t.Top {
			t.Top[i].Gram = strings.ReplaceAll(t.Top[i].Gram, " ", "_")
		}
	}
	units := []unitTables{{"letter", stats.Letters}, {"word", stats.Words}}
	if a.Format == table.Text {
		return a.printStats(units)
	}
	out := table.New(os.Stdout, a.Format, "gram", "count", "share", "unit", "order", "total", "distinct", "entropy_bits")
	for _, u := range units {
		for _, t := range u.tables {
			for _, row := range t.Top {
				cells := []table.Cell{table.String(row.Gram), table.Int(row.Count), table.Float(float64(row.Count)/float64(t.Total), 6)}
				out.Row(append(cells, a.summaryCells(u.name, t)...)...)
			}
		}
	}
	return out.Close()
}

type unitTables struct {
	name   string
	tables []wugsmith.FrequencyTable
}

func (a *app) summaryCells(unit string, t wugsmith.FrequencyTable) []table.Cell {
	return []table.Cell{table.String(unit), table.Int(t.Order), table.Int(t.Total), table.Int(t.Distinct), a.number(t.Entropy)}
}

func (a *app) printStats(units []unitTables) error {
	out := table.New(os.Stdout, table.Text, "unit", "order", "total", "distinct", "entropy_bits")
	for _, u := range units {
		for _, t := range u.tables {
			out.Row(a.summaryCells(u.name, t)...)
		}
	}
	err := out.Close()
	for _, u := range units {
		if err == nil {
			err = u.printSideBySide()
		}
	}
	return err
}

func (u unitTables) printSideBySide() error {
	var columns []string
	rows := 0
	for _, t := range u.tables {
		columns, rows = append(columns, fmt.Sprintf("%s %d-gram", u.name, t.Order), "count", "%", ""), max(rows, len(t.Top))
	}
	if _, err := fmt.Println(); err != nil {
		return err
	}
	out := table.New(os.Stdout, table.Text, columns...)
	for row := range rows {
		cells := make([]table.Cell, len(columns))
		for i, t := range u.tables {
			if row < len(t.Top) {
				r := t.Top[row]
				copy(cells[4*i:], []table.Cell{table.String(r.Gram), table.Int(r.Count), table.Float(100*float64(r.Count)/float64(t.Total), 2)})
			}
		}
		out.Row(cells...)
	}
	return out.Close()
}
