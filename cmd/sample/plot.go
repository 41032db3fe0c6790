package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/wugsmith/wugsmith"
	"github.com/wugsmith/wugsmith/internal/chart"
	"github.com/wugsmith/wugsmith/internal/cli"
	"github.com/wugsmith/wugsmith/internal/table"
)

type plotCommand struct {
	Map    plotMapCommand    `cmd:"" help:"Map real and invented words by the network's state after each."`
	Pairs  plotPairsCommand  `cmd:"" help:"Show which letter follows which."`
	Scores plotScoresCommand `cmd:"" help:"Compare the scores of real and invented words."`
	Loss   plotLossCommand   `cmd:"" help:"Show the training and validation loss by epoch."`

	Out string `short:"o" placeholder:"FILE" help:"The picture to write; its name ends in .svg or .png."`
}

func (*plotCommand) Help() string {
	return `With --format tsv, csv or json, the picture's numbers go to standard output, and --out may be left off.

Examples:

    sample plot map --len 8 --out map.png
    sample plot map -n 30000 --format tsv > map.tsv
    sample plot pairs --model french.safetensors --out pairs.svg`
}

// A figure is a picture and the table of its numbers.
type figure struct {
	picture chart.Picture
	print   func() *table.Writer
}

// plot checks where the figure is to go before it takes the time to make it.
func (a *app) plot(ctx context.Context, makeFigure func(*wugsmith.Model) (figure, error)) error {
	var file *chart.File
	if a.Plot.Out != "" {
		var err error
		if file, err = chart.NewFile(a.Plot.Out); errors.Is(err, chart.ErrEnding) {
			return cli.Usage(err)
		} else if err != nil {
			return err
		}
	} else if a.Format == table.Text {
		return cli.Usage(errors.New("give --out FILE.svg or FILE.png for the picture, or --format tsv for its numbers"))
	}
	return a.withModel(ctx, func(model *wugsmith.Model) error {
		f, err := makeFigure(model)
		if err == nil && file != nil {
			if err = file.Save(f.picture); err == nil {
				fmt.Fprintln(os.Stderr, "Wrote", a.Plot.Out)
			}
		}
		if err != nil || a.Format == table.Text {
			return err
		}
		return f.print().Close()
	})
}

// surveyFlags choose the words of a picture.
type surveyFlags struct {
	Count  cli.Count       `short:"n" default:"5000" placeholder:"N" help:"How many words, up to half of them real. Default: 5000."`
	Len    wugsmith.Length `placeholder:"N|MIN-MAX" help:"Letters in a word."`
	Prefix string          `placeholder:"S" help:"How a word starts."`
	Suffix string          `placeholder:"S" help:"How a word ends."`
	Match  string          `placeholder:"REGEXP" help:"A pattern that a word holds. Anchor it with ^ and $$."`
	temperatureFlag
}

func (f *surveyFlags) options(a *app) wugsmith.SampleOptions {
	return wugsmith.SampleOptions{
		N: int(f.Count), Seed: a.seed(), Temperature: float64(f.Temp),
		Constraints: wugsmith.Constraints{Len: f.Len, Prefix: f.Prefix, Suffix: f.Suffix, Match: f.Match},
	}
}

type plotMapCommand struct{ surveyFlags }

func (c *plotMapCommand) Run(ctx context.Context, a *app) error {
	return a.plot(ctx, func(model *wugsmith.Model) (figure, error) {
		wordMap, err := model.Map(ctx, c.options(a))
		var dots []chart.Dot
		for _, p := range wordMap.Places {
			dots = append(dots, chart.Dot{Word: p.Text, X: p.X, Y: p.Y, Real: p.Real, Group: p.Cluster})
		}
		var groups []chart.Group
		for _, cluster := range wordMap.Clusters {
			groups = append(groups, chart.Group{Name: "-" + cluster.Ending, Shade: cluster.Shade})
		}
		return figure{chart.Map(dots, groups), func() *table.Writer {
			out := a.wordTable("x", "y", "cluster")
			for _, p := range wordMap.Places {
				var ending table.Cell
				if p.Cluster >= 0 {
					ending = table.String(wordMap.Clusters[p.Cluster].Ending)
				}
				out.Row(a.wordCells(p.Word, a.number(p.X), a.number(p.Y), ending)...)
			}
			return out
		}}, err
	})
}

type plotPairsCommand struct{}

func (*plotPairsCommand) Run(ctx context.Context, a *app) error {
	return a.plot(ctx, func(model *wugsmith.Model) (figure, error) {
		pairs, err := model.LetterPairs(chart.MaxLetters)
		if err != nil {
			return figure{}, err
		}
		return figure{chart.Pairs(chart.PairCounts(pairs)), func() *table.Writer {
			out := table.New(os.Stdout, a.Format, "letter", "next", "count", "share")
			for i, row := range pairs.Counts {
				for j, count := range row {
					if count > 0 {
						share := table.Float(float64(count)/float64(pairs.Totals[i]), 6)
						out.Row(table.String(pairs.Letters[i]), table.String(pairs.Letters[j]), table.Int(count), share)
					}
				}
			}
			return out
		}}, nil
	})
}

type plotScoresCommand struct{ surveyFlags }

func (c *plotScoresCommand) Run(ctx context.Context, a *app) error {
	return a.plot(ctx, func(model *wugsmith.Model) (figure, error) {
		words, err := model.Survey(ctx, c.options(a))
		scores := map[bool][]float64{}
		for _, word := range words {
			scores[word.Real] = append(scores[word.Real], word.Score)
		}
		return figure{chart.Scores(scores[true], scores[false]), func() *table.Writer {
			out := a.wordTable()
			for _, word := range words {
				out.Row(a.wordCells(word)...)
			}
			return out
		}}, err
	})
}

type plotLossCommand struct{}

func (*plotLossCommand) Run(ctx context.Context, a *app) error {
	if len(a.Models) > 1 {
		return cli.Usage(errors.New("a blend was never trained, so it has no loss by epoch; give --model once"))
	}
	return a.plot(ctx, func(*wugsmith.Model) (figure, error) {
		history, err := wugsmith.ReadHistory(a.Models[0])
		if err != nil {
			return figure{}, err
		}
		return figure{chart.Loss(history), func() *table.Writer {
			out := table.New(os.Stdout, a.Format, "epoch", "training", "validation", "kept")
			for i, epoch := range history.Epochs {
				var validation table.Cell
				if epoch.Validation > 0 {
					validation = a.number(epoch.Validation)
				}
				out.Row(table.Int(i+1), a.number(epoch.Training), validation, table.Bool(i+1 == history.Kept))
			}
			return out
		}}, nil
	})
}
