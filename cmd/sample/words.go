package main

import (
	"cmp"
	"context"

	"github.com/wugsmith/wugsmith"
	"github.com/wugsmith/wugsmith/internal/cli"
	"github.com/wugsmith/wugsmith/internal/table"
)

// drawFlags are those of the commands that draw a list of words.
type drawFlags struct {
	Count cli.Count `short:"n" default:"10" placeholder:"N" help:"How many words. Default: 10."`
	temperatureFlag
	wordFlags    `group:"Which words"`
	AllowAwkward bool `group:"Which words" help:"Keep words with a letter that the model all but rules out."`
}

func (f *drawFlags) options(a *app) wugsmith.SampleOptions {
	return wugsmith.SampleOptions{
		N: int(f.Count), Seed: a.seed(), Temperature: float64(f.Temp), AllowAwkward: f.AllowAwkward,
		Constraints: f.constraints(), Filter: f.filter(),
	}
}

type wordsCommand struct{ drawFlags }

func (*wordsCommand) Help() string {
	return `Examples:

    sample -n 20 --len 5-7
    sample --len 12 --prefix z --suffix ible
    sample --match '^[^aeiou]{2}[aeiou]x$' --distance 2
    sample -n 1000 --known taken.txt --format csv`
}

func (c *wordsCommand) Run(ctx context.Context, a *app) error {
	return a.withModel(ctx, func(model *wugsmith.Model) error {
		words, err := model.Sample(ctx, c.options(a))
		if failed(err) {
			return err
		}
		out := a.wordTable()
		bare := a.piped()
		for _, word := range words {
			if bare {
				out.Row(a.spellings.appendCells([]table.Cell{table.String(word.Text)}, word.Text)...)
			} else {
				out.Row(a.wordCells(word)...)
			}
		}
		return cmp.Or(out.Close(), err)
	})
}
