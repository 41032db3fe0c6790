// Sample invents words with a model that train made, or with the embedded English one. docs/sample.md is its manual.
package main

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math/rand/v2"
	"os"

	"github.com/alecthomas/kong"

	"github.com/wugsmith/wugsmith"
	"github.com/wugsmith/wugsmith/corpus"
	"github.com/wugsmith/wugsmith/internal/cli"
	"github.com/wugsmith/wugsmith/lm"
)

const description = `Invent plausible words, and score how plausible a word is.

Examples:

    sample -n 20 --len 5-7 --suffix ix
    sample rank --len 7
    sample score blick bnick
    sample ipsum --paragraphs 2
    sample like --format csv < stimuli.txt
    sample --model japanese --show all
    sample --model checkpoints/names-2x256.safetensors

Shape the words with -n, --len, --prefix, --suffix, --contains, --match, --letters, --temp, --plausibility, --distance and --allow-real; "sample words --help" explains them.`

// app holds the commands and the flags that they all share.
type app struct {
	Words wordsCommand  `cmd:"" default:"withargs" help:"Invent distinct words. This is the default command."`
	Score scoreCommand  `cmd:"" help:"Say how plausible words are."`
	Rank  rankCommand   `cmd:"" help:"List the best invented words beside the best and worst real ones."`
	Ipsum ipsumCommand  `cmd:"" help:"Write placeholder text."`
	Text  textCommand   `cmd:"" help:"Continue running text, with a model from train --text."`
	Like  likeCommand   `cmd:"" help:"Invent pseudowords matched to given words."`
	Near  nearCommand   `cmd:"" help:"List the real words that the network finds most like a word."`
	Eval  evalCommand   `cmd:"" help:"Measure the model's loss on a list, and how much it has memorised."`
	Which whichCommand  `cmd:"" help:"Say which of several models each word comes from."`
	Stats statsCommand  `cmd:"" help:"Count the letters, words and n-grams of a text."`
	Plot  plotCommand   `cmd:"" help:"Draw a picture of the model, as SVG or PNG."`
	Serve serveCommand  `cmd:"" help:"Explore the model in a page on this computer."`
	List  modelsCommand `cmd:"" name:"models" help:"List the built-in models and languages."`

	Models   []string  `name:"model" short:"m" default:"english" sep:"none" placeholder:"PATH|NAME" help:"A file that train wrote, a .toml file of sound rules, or a built-in such as japanese or japanese:romaji. Repeat it to blend models. Default: english."`
	Show     []string  `placeholder:"SPELLING" help:"Columns of other spellings, for sound rules: such as ipa, or all."`
	Weights  []float64 `group:"Several models" placeholder:"X" help:"The weight of each model, such as 3,1."`
	InAll    bool      `group:"Several models" help:"Keep only words that are plausible in all the models."`
	Format   string    `enum:"text,tsv,csv,json" default:"text" help:"One of ${enum}."`
	Seed     *uint64   `placeholder:"N" help:"Get the same words again. Default: a new seed each time."`
	Threads  uint16    `placeholder:"N" help:"Cores to use. Default: all."`
	Known    []string  `group:"Files" sep:"none" placeholder:"FILE" help:"More words that count as real. May be repeated."`
	Block    []string  `group:"Files" sep:"none" placeholder:"FILE" help:"Strings that no word may hold. May be repeated."`
	Encoding string    `group:"Files" placeholder:"NAME" help:"Encoding of the files read, such as windows-1252. Default: UTF-8."`
	Column   string    `group:"Files" placeholder:"NAME|N" help:"The column of a table that holds the words."`

	// Set once the models are open:
	unit      lm.Unit
	spellings spellings
}

func main() {
	// Words such as -ish are values too.
	cli.Main("sample", description, &app{}, kong.ConfigureHelp(kong.HelpOptions{Compact: true}), kong.WithHyphenPrefixedParameters(true))
}

// open opens each --model.
func (a *app) open() (models []*wugsmith.Model, err error) {
	for _, name := range a.Models {
		model, err := wugsmith.Open(name)
		if err != nil {
			return nil, asUsage(err)
		}
		models, a.unit = append(models, model.WithThreads(int(a.Threads))), model.Unit()
	}
	return models, nil
}

// withModel opens and blends the models for a command's work, and reports a request that it refuses as wrong usage.
func (a *app) withModel(ctx context.Context, work func(*wugsmith.Model) error) error {
	models, err := a.open()
	if err != nil {
		return err
	}
	if a.InAll && len(models) < 2 {
		return cli.Usage(errors.New("--in-all compares models; give --model twice or more"))
	}
	model, err := wugsmith.Blend(models, wugsmith.BlendOptions{Weights: a.Weights, InAll: a.InAll})
	if err != nil {
		return asUsage(err)
	}
	if a.spellings, err = a.chooseSpellings(model); err != nil {
		return asUsage(err)
	}
	if len(a.Known) > 0 {
		known, err := corpus.LoadSet(ctx, a.Known, a.reading(ctx))
		if err != nil {
			return err
		}
		model = model.WithKnown(known)
	}
	if len(a.Block) > 0 {
		asLetters := a.reading(ctx)
		asLetters.Unit = lm.Letters
		blocked, err := corpus.LoadSet(ctx, a.Block, asLetters)
		if err != nil {
			return err
		}
		model = model.WithBlocked(blocked)
	}
	return asUsage(work(model.WithThreads(int(a.Threads))))
}

func asUsage(err error) error {
	if _, refused := errors.AsType[*wugsmith.RequestError](err); refused {
		return cli.Usage(err)
	}
	return err
}

func (a *app) reading(ctx context.Context) corpus.Options {
	return corpus.Options{Encoding: a.Encoding, Column: a.Column, Unit: a.unit, Stdin: cli.Stdin(ctx)}
}

// given yields the words of the command line or, if it has none, of standard input.
func (a *app) given(ctx context.Context, arguments []string) iter.Seq2[string, error] {
	if len(arguments) == 0 || len(arguments) == 1 && arguments[0] == "-" {
		if isTerminal(os.Stdin) {
			fmt.Fprintln(os.Stderr, "Type one word a line; Ctrl-D ends.")
		}
		return corpus.Words(cli.Stdin(ctx), a.reading(ctx))
	}
	return func(yield func(string, error) bool) {
		for _, word := range arguments {
			if !yield(word, nil) {
				return
			}
		}
	}
}

func (a *app) allGiven(ctx context.Context, arguments []string) (words []string, err error) {
	for word, err := range a.given(ctx, arguments) {
		if err != nil {
			return nil, err
		}
		words = append(words, word)
	}
	if len(words) == 0 {
		return nil, errors.New("no words; give them as arguments, or one a line on standard input")
	}
	return words, nil
}

func (a *app) seed() uint64 {
	if a.Seed == nil {
		return rand.Uint64()
	}
	return *a.Seed
}
