package main

import (
	"context"
	"fmt"
	"math"
	"os"
	"strings"

	"github.com/wugsmith/wugsmith"
	"github.com/wugsmith/wugsmith/corpus"
	"github.com/wugsmith/wugsmith/internal/table"
)

type evalCommand struct {
	File string `arg:"" help:"A word list, best one that the model was not trained on; - is standard input."`
}

func (*evalCommand) Help() string {
	return `Example:

    sample eval --model checkpoints/names-2x256.safetensors other-names.txt`
}

func (c *evalCommand) Run(ctx context.Context, a *app) error {
	return a.withModel(ctx, func(model *wugsmith.Model) error {
		list, err := corpus.LoadSet(ctx, []string{c.File}, a.reading(ctx))
		if err != nil {
			return err
		}
		words := make([]string, list.Len())
		for i := range words {
			words[i] = list.At(i)
		}
		var seed uint64 // a measurement should repeat
		if a.Seed != nil {
			seed = *a.Seed
		}
		e, err := model.Evaluate(ctx, words, seed)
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
