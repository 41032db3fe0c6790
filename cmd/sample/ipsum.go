package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/wugsmith/wugsmith"
	"github.com/wugsmith/wugsmith/corpus"
	"github.com/wugsmith/wugsmith/internal/cli"
)

type ipsumCommand struct {
	Paragraphs cli.Count `xor:"extent" placeholder:"N" help:"How many paragraphs. Default: 3."`
	Sentences  cli.Count `xor:"extent" placeholder:"N" help:"How many sentences."`
	Words      cli.Count `xor:"extent" placeholder:"N" short:"n" help:"How many words."`
	Template   string    `xor:"extent" placeholder:"FILE" help:"A text whose words to replace; - is standard input."`
	temperatureFlag
	wordFlags `group:"Which words"`
}

func (*ipsumCommand) Help() string {
	return `Examples:

    sample ipsum --sentences 4
    sample ipsum --template letter.txt
    sample ipsum --letters adhesiont`
}

func (c *ipsumCommand) Run(ctx context.Context, a *app) error {
	if len(a.Show) > 0 {
		return cli.Usage(errors.New("ipsum is in one spelling; choose it with the model, as in --model japanese:romaji"))
	}
	return a.withModel(ctx, func(model *wugsmith.Model) (err error) {
		opts := wugsmith.IpsumOptions{
			Paragraphs: int(c.Paragraphs), Sentences: int(c.Sentences), Words: int(c.Words),
			Seed: a.seed(), Temperature: float64(c.Temp), Constraints: c.constraints(), Filter: c.filter(),
		}
		if c.Template != "" {
			if opts.Template, err = corpus.LoadText(ctx, c.Template, a.reading(ctx)); err != nil {
				return err
			}
			if strings.TrimSpace(opts.Template) == "" {
				return fmt.Errorf("%s is empty; give a file with the text to imitate", c.Template)
			}
		}
		text, err := model.Ipsum(ctx, opts)
		if err != nil {
			return err
		}
		return a.printProse(text)
	})
}
