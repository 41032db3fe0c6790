package main

import (
	"context"

	"github.com/wugsmith/wugsmith"
	"github.com/wugsmith/wugsmith/internal/cli"
)

type textCommand struct {
	Count cli.Count `short:"n" default:"1000" placeholder:"CHARS" help:"How many characters. Default: 1000."`
	Prime string    `placeholder:"TEXT" help:"How the text starts."`
	temperatureFlag
	Invented       bool `help:"Steer around every real word."`
	AllowOffensive bool `help:"Turn the blocklist off."`
}

func (*textCommand) Help() string {
	return `It needs a model from train --text.

Examples:

    sample text --model checkpoints/novel-text-2x256.safetensors --prime 'It was' --temp 0.7
    sample text --model checkpoints/novel-text-2x256.safetensors -n 300 --invented`
}

func (c *textCommand) Run(ctx context.Context, a *app) error {
	return a.withModel(ctx, func(model *wugsmith.Model) error {
		text, err := model.Text(ctx, wugsmith.TextOptions{
			N: int(c.Count), Prime: c.Prime, Seed: a.seed(), Temperature: float64(c.Temp),
			Invented: c.Invented, AllowOffensive: c.AllowOffensive,
		})
		if err != nil {
			return err
		}
		return a.printProse(text)
	})
}
