package main

import (
	"context"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"

	"github.com/wugsmith/wugsmith"
	"github.com/wugsmith/wugsmith/corpus"
	"github.com/wugsmith/wugsmith/internal/table"
)

type evalCommand struct {
	File string `arg:"" help:"A word list or text, best one that the model was not trained on; - is standard input."`
}

func (*evalCommand) Help() string {
	return `Example:

    sample eval --model checkpoints/names-2x256.safetensors other-names.txt`
}

func (c *evalCommand) Run(ctx context.Context, a *app) error {
	return a.withModel(ctx, func(model *wugsmith.Model) error {
		if model.IsText() {
			return c.evalText(ctx, a, model)
		}
		list, err := corpus.LoadSet(ctx, []string{c.File}, a.reading(ctx))
		if err != nil {
			return err
		}
		var seed uint64 // a measurement should repeat
		if a.Seed != nil {
			seed = *a.Seed
		}
		e, err := model.Evaluate(ctx, slices.Collect(list.All()), seed)
		if err != nil {
			return err
		}
		if a.Format == table.Text {
			_, err = fmt.Print(report(e))
			return err
		}
		out := table.New(os.Stdout, a.Format,
			"words", "unscorable", "trained", "loss_per_char", "loss_per_word",
			"training_loss", "unseen_loss", "baseline_loss", "training_share", "real_share", "new_share", "verdict")
		cells := []table.Cell{table.Int(e.Words), table.Int(e.Unscorable), table.Int(e.Trained)}
		for _, x := range []float64{
			e.LossPerChar, e.LossPerWord, e.TrainingLoss, e.UnseenLoss, e.BaselineLoss, e.TrainingShare, e.RealShare, e.NewShare,
		} {
			cells = append(cells, a.number(x))
		}
		out.Row(append(cells, table.String(e.Verdict()))...)
		return out.Close()
	})
}

func (c *evalCommand) evalText(ctx context.Context, a *app, model *wugsmith.Model) error {
	text, err := corpus.LoadProse(ctx, []string{c.File}, a.reading(ctx))
	if err != nil {
		return err
	}
	e, err := model.EvaluateText(ctx, text)
	if err != nil {
		return err
	}
	if a.Format == table.Text {
		_, err = fmt.Printf("loss     %.4f nats a %v\ntext     %d scored; %d left out, which the model cannot make\n",
			e.LossPerToken, model.Unit(), e.Tokens, e.Unscorable)
		return err
	}
	out := table.New(os.Stdout, a.Format, "tokens", "unscorable", "loss_per_"+strings.Replace(model.Unit().String(), "letter", "char", 1))
	out.Row(table.Int(e.Tokens), table.Int(e.Unscorable), a.number(e.LossPerToken))
	return out.Close()
}

func report(e wugsmith.Evaluation) string {
	var text strings.Builder
	fmt.Fprintf(&text, "loss     %.4f nats a character, %.3f a word\n", e.LossPerChar, e.LossPerWord)
	fmt.Fprintf(&text, "words    %d scored, %d of them from the training list", e.Words, e.Trained)
	if e.Unscorable > 0 {
		fmt.Fprintf(&text, "; %d left out, which the model cannot make", e.Unscorable)
	}
	if !math.IsNaN(e.UnseenLoss) {
		fmt.Fprintf(&text, "\nfit      %.3f on training words, %.3f on unseen words, where a simple n-gram has %.3f",
			e.TrainingLoss, e.UnseenLoss, e.BaselineLoss)
	}
	fmt.Fprintf(&text, "\nsamples  %.1f%% training words, %.1f%% other real words, %.1f%% new\n\n%s\n",
		100*e.TrainingShare, 100*e.RealShare, 100*e.NewShare, e.Verdict())
	return text.String()
}
