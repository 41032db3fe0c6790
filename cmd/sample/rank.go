package main

import (
	"cmp"
	"context"
	"os"

	"github.com/wugsmith/wugsmith"
	"github.com/wugsmith/wugsmith/internal/table"
)

type rankCommand struct {
	drawFlags
	Exact bool `help:"List the truly most probable invented words, and nothing else."`
}

func (*rankCommand) Help() string {
	return `Lower scores are more plausible. With no constraints, rank takes the model's usual word length.

Examples:

    sample rank --len 7
    sample rank --exact --len 5 --suffix o -n 100`
}

func (c *rankCommand) Run(ctx context.Context, a *app) error {
	return a.withModel(ctx, func(model *wugsmith.Model) (err error) {
		var ranking wugsmith.Ranking
		if c.Exact {
			ranking.Invented, err = model.Best(ctx, int(c.Count), c.constraints(), c.filter())
		} else {
			ranking, err = model.Rank(ctx, c.options(a))
		}
		if failed(err) {
			return err
		}
		groups := []group{{"best invented", ranking.Invented}}
		if len(ranking.BestReal) > 0 {
			groups = append(groups, group{"best real", ranking.BestReal}, group{"worst real", ranking.WorstReal})
		}
		if a.Format == table.Text && len(a.spellings.names) == 0 {
			return cmp.Or(a.sideBySide(groups), err)
		}
		out := a.wordTable("group")
		for _, g := range groups {
			for _, word := range g.words {
				out.Row(a.wordCells(word, table.String(g.name))...)
			}
		}
		return cmp.Or(out.Close(), err)
	})
}

type group struct {
	name  string
	words []wugsmith.Word
}

func (a *app) sideBySide(groups []group) error {
	var columns []string
	rows := 0
	for _, g := range groups {
		columns, rows = append(columns, g.name, "score", ""), max(rows, len(g.words))
	}
	if len(groups) == 1 && a.piped() {
		columns = nil
	}
	out := table.New(os.Stdout, table.Text, columns...)
	for row := range rows {
		cells := make([]table.Cell, 3*len(groups))
		for i, g := range groups {
			if row < len(g.words) {
				cells[3*i], cells[3*i+1] = table.String(g.words[row].Text), a.number(g.words[row].Score)
			}
		}
		out.Row(cells...)
	}
	return out.Close()
}
