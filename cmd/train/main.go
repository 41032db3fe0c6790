// Train fits a model to a word list, for sample to invent words with. docs/training.md is its manual.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"strconv"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/wugsmith/wugsmith"
	"github.com/wugsmith/wugsmith/corpus"
	"github.com/wugsmith/wugsmith/internal/cli"
	"github.com/wugsmith/wugsmith/lm"
	"github.com/wugsmith/wugsmith/ngram"
	"github.com/wugsmith/wugsmith/nn/train"
)

const description = `Fit a model to your own word list or text. The defaults follow from the list, so a file is all it needs.

Examples:

    train names.txt
    train --layers 2 --width 1024 --seq 15
    train elves.txt --init english
    train words.csv --column lemma --out lemmas.safetensors
    train names.txt --kind ngram --order 4
    train novel.txt --text
    train novel.txt --kind ngram --unit word --order 2

Ctrl-C saves the run; the same command with --resume goes on.`

const defaultOrder, defaultWordOrder = 7, 3

type app struct {
	Files []string `arg:"" optional:"" name:"file" help:"Word lists or prose; - is standard input. Default: the embedded English list."`

	Out     string `short:"o" placeholder:"PATH" help:"Default: checkpoints/<name>-<layers>x<width>.safetensors."`
	Resume  bool   `help:"Go on with an unfinished run."`
	Force   bool   `help:"Replace an existing model."`
	Kind    string `enum:"lstm,ngram" default:"lstm" help:"One of ${enum}."`
	Seed    uint64 `placeholder:"N" help:"The same seed gives the same model. Default: 0."`
	Threads uint16 `placeholder:"N" help:"Cores to use. Default: all."`

	Text  bool   `group:"What to learn" help:"Learn running text, and not single words."`
	Unit  string `group:"What to learn" enum:"letter,word,symbol" default:"letter" help:"letter; word, for chains of words; or symbol, for words such as K AE1 T."`
	Parts string `group:"What to learn" placeholder:"FILE" help:"A table by which to take Han characters apart."`

	Layers  cli.Count `group:"LSTM" placeholder:"N" help:"Default: 2."`
	Width   cli.Count `group:"LSTM" placeholder:"N" help:"Units in a layer. Default: 256, or 128 for under 1,000 words."`
	Seq     cli.Count `group:"LSTM" placeholder:"N" help:"Characters that gradients flow back. Default: 15, or 32 for text."`
	Batch   cli.Count `group:"LSTM" placeholder:"N" help:"A step learns from batch × seq characters."`
	Epochs  cli.Count `group:"LSTM" placeholder:"N" help:"Passes over the list."`
	Rate    rate      `group:"LSTM" name:"lr" placeholder:"X" help:"The highest learning rate."`
	Dropout *float64  `group:"LSTM" placeholder:"X" help:"The share of the network left out of each step."`
	Holdout *float64  `group:"LSTM" placeholder:"FRACTION" help:"The share kept for validation; 0 keeps none."`
	Init    string    `group:"LSTM" placeholder:"MODEL" help:"Adapt a model, such as english, to the list."`

	Order     *int   `group:"N-gram" placeholder:"N" help:"0 is uniform letters, 1 their frequencies, 2 pairs. Default: 7, or 3 for words."`
	Smoothing string `group:"N-gram" placeholder:"kn|none" help:"Kneser-Ney, or the classic chain. Default: kn."`

	Encoding      string    `group:"Files" placeholder:"NAME" help:"Such as windows-1252. Default: UTF-8."`
	Column        string    `group:"Files" placeholder:"NAME|N" help:"The column of a table that holds the words."`
	Weights       string    `group:"Files" placeholder:"log|linear|none" help:"How counts weigh words. Default: log."`
	SourceWeights []float64 `group:"Files" placeholder:"X" help:"The quality of each file, such as 9,3."`
}

// The library takes a zero for "the default", so a zero that was typed must be caught here.
type rate float64

func (r *rate) UnmarshalText(text []byte) error {
	value, err := strconv.ParseFloat(string(text), 64)
	if err != nil || value == 0 {
		return fmt.Errorf("%q is no learning rate; give a positive number, such as 0.005", text)
	}
	*r = rate(value)
	return nil
}

func main() {
	// The heap is a few large arrays that live for the whole run, so collecting is cheap and room to double is a waste.
	debug.SetGCPercent(15)
	cli.Main("train", description, &app{}, kong.WithHyphenPrefixedParameters(true))
}

func (a *app) Run(ctx context.Context) error {
	opts, err := a.options()
	if err != nil {
		return cli.Usage(err)
	}
	list, name, err := a.read(ctx)
	if err != nil {
		return err
	}
	fmt.Fprintln(os.Stderr, list.Summary())
	if opts.Out == "" {
		if opts.Out, err = opts.DefaultOut(name, list); err != nil {
			return err
		}
	}

	report := &reporter{ctx: ctx, text: list.Text != "", unit: "character"}
	if list.Spelling.Spaced() {
		report.unit = list.Spelling.Unit.String()
	}
	opts.OnStep, opts.OnEpoch, opts.OnNotice = report.step, report.epoch, report.say
	opts.OnStart = func(plan train.Plan) {
		// From here on, each epoch leaves a packed copy of the network, and steps leave little else.
		const garbage, bytesPerWeight = 10 << 20, 28
		debug.SetGCPercent(max(2, min(150, 100*garbage/(bytesPerWeight*plan.Parameters+4*plan.Characters))))
		report.start(plan)
	}
	model, err := wugsmith.Train(ctx, list, opts)
	report.stop()
	if _, saved := errors.AsType[*train.Interrupted](err); saved {
		fmt.Fprintf(os.Stderr, "Saved %s. To go on:\n  %s\n", opts.Out, resumeCommand())
	}
	if err != nil {
		return err
	}
	report.finish(model, opts.Out)
	command := sampleCommand(opts.Out)
	if model.IsText() {
		command += " text"
	}
	_, err = fmt.Println(command)
	return err
}

func (a *app) options() (wugsmith.TrainOptions, error) {
	opts := wugsmith.TrainOptions{
		Settings: train.Settings{
			Layers: int(a.Layers), Width: int(a.Width), Seq: int(a.Seq), Batch: int(a.Batch), Epochs: int(a.Epochs),
			Rate: float64(a.Rate), Dropout: a.Dropout, Holdout: a.Holdout, Seed: a.Seed,
		},
		Init: a.Init, Out: a.Out, Resume: a.Resume, Force: a.Force, Threads: int(a.Threads),
	}
	if a.Kind == "ngram" {
		order := defaultOrder
		if a.reading().Unit == lm.Words {
			order = defaultWordOrder
		}
		opts.NGram = &ngram.Options{Order: *cmp.Or(a.Order, &order), Smoothing: a.Smoothing}
	} else if a.Order != nil || a.Smoothing != "" {
		return opts, errors.New("--order and --smoothing are for n-grams; add --kind ngram")
	}
	if len(a.Files) == 0 && (a.Text || a.Parts != "" || a.reading().Unit != lm.Letters) {
		return opts, errors.New("--text, --unit and --parts say how to read a file; name one, or - for standard input")
	}
	if len(a.SourceWeights) > 0 && len(a.SourceWeights) != len(a.Files) {
		return opts, fmt.Errorf("--source-weights has %d numbers for %d files; give one for each", len(a.SourceWeights), len(a.Files))
	}
	return opts, cmp.Or(opts.Validate(), a.reading().Validate())
}

func (a *app) reading() corpus.Options {
	unit, _ := lm.ParseUnit(a.Unit) // the flag takes no other
	return corpus.Options{
		Encoding: a.Encoding, Column: a.Column, Weights: a.Weights, SourceWeights: a.SourceWeights,
		Text: a.Text, Unit: unit, Parts: a.Parts,
	}
}

// read returns the list, and a name for its model.
func (a *app) read(ctx context.Context) (*corpus.List, string, error) {
	if len(a.Files) == 0 {
		return corpus.English(), "english", nil
	}
	reading := a.reading()
	reading.Stdin = cli.Stdin(ctx)
	list, err := corpus.Load(ctx, a.Files, reading)
	name := strings.TrimSuffix(filepath.Base(a.Files[0]), ".gz")
	if name = strings.TrimSuffix(name, filepath.Ext(name)); name == "-" || name == "" {
		name = "words"
	}
	return list, name, err
}
