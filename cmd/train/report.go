package main

import (
	"context"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/wugsmith/wugsmith"
	"github.com/wugsmith/wugsmith/nn/train"
)

const (
	barSteps  = 1000
	barEvery  = 100 * time.Millisecond
	lineEvery = 10 * time.Second // within an epoch, where there is no terminal
	showWords = 5
	showText  = 50 // characters
)

// grouped prints numbers with commas.
var grouped = message.NewPrinter(language.English)

// A reporter shows a run on standard error: with a bar on a terminal, and in plain lines elsewhere.
type reporter struct {
	ctx  context.Context
	text bool   // the model learns running text
	unit string // what a loss is counted in
	plan train.Plan
	bar  *progressbar.ProgressBar

	began, shown time.Time
	characters   int
	now          train.Progress
	best         train.Epoch
}

func (r *reporter) start(plan train.Plan) {
	r.plan, r.began, r.shown = plan, time.Now(), time.Now()
	held := "words"
	if r.text {
		held = r.unit + "s"
	}
	r.say(grouped.Sprintf("Training a %s LSTM (%d weights) on %d %ss an epoch; %d %s are held out.",
		fmt.Sprintf("%dx%d", plan.Layers, plan.Width), plan.Parameters, plan.Characters, r.unit, plan.HeldOut, held))
	if plan.Done > 0 {
		r.say(fmt.Sprintf("Resuming at %.0f%%.", 100*plan.Done))
	}
	if term.IsTerminal(int(os.Stderr.Fd())) {
		r.bar = progressbar.NewOptions(barSteps, progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetWidth(12),
			progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(false), progressbar.OptionClearOnFinish())
	}
}

func (r *reporter) step(p train.Progress) {
	r.characters, r.now = r.characters+p.Characters, p
	if waited := time.Since(r.shown); r.bar != nil && waited < barEvery || r.bar == nil && waited < lineEvery {
		return
	}
	r.shown = time.Now()
	status := fmt.Sprintf("%s  loss %.3f  %s", r.epochLabel(p.Epoch), p.Loss, r.pace())
	if r.bar == nil {
		r.say(status)
		return
	}
	r.bar.Describe(status)
	_ = r.bar.Set(min(int(p.Done*barSteps), barSteps-1)) // a bar that cannot be drawn is no reason to stop
}

func (r *reporter) epochLabel(epoch int) string {
	total := fmt.Sprint(r.plan.Epochs)
	return fmt.Sprintf("epoch %*d/%s", len(total), epoch, total)
}

func (r *reporter) pace() string {
	spent := time.Since(r.began).Seconds()
	speed := float64(r.characters) / spent
	left := time.Duration((1 - r.now.Done) * float64(r.plan.Epochs*r.plan.Characters) / max(speed, 1) * float64(time.Second))
	return grouped.Sprintf("%.0f chars/s  %s left", speed, left.Round(time.Second))
}

func (r *reporter) epoch(e train.Epoch, model *wugsmith.Model) {
	line := fmt.Sprintf("%s  loss %.3f", r.epochLabel(e.Number), e.Training)
	if r.plan.HeldOut > 0 {
		line += fmt.Sprintf("  validation %.3f", e.Validation)
	}
	if r.bar == nil {
		line, r.shown = line+"  "+r.pace(), time.Now()
	}
	if e.Best {
		r.best = e
	}
	r.say(line + "  " + r.invent(model, e.Number))
}

// invent returns a line of text, or a few words, or as many as the model has.
func (r *reporter) invent(model *wugsmith.Model, seed int) string {
	if r.text {
		text, _ := model.Text(r.ctx, wugsmith.TextOptions{N: showText, Seed: uint64(seed)})
		return strings.Join(strings.Fields(text), " ")
	}
	words, _ := model.Sample(r.ctx, wugsmith.SampleOptions{N: showWords, Seed: uint64(seed)})
	var texts []string
	for _, word := range words {
		texts = append(texts, word.Text)
	}
	return strings.Join(texts, ", ")
}

func (r *reporter) say(line string) {
	r.stop()
	fmt.Fprintln(os.Stderr, line)
}

// stop takes the bar off the screen, until the next step.
func (r *reporter) stop() {
	if r.bar != nil {
		_ = r.bar.Clear()
	}
}

func (r *reporter) finish(model *wugsmith.Model, path string) {
	if r.best.Validation > 0 {
		r.say(fmt.Sprintf("Kept epoch %d, with a validation loss of %.3f nats a %s.", r.best.Number, r.best.Validation, r.unit))
	}
	if model.UsesEnglishDictionary() {
		r.say("Real words are those of the list and of the English dictionary.")
	} else {
		r.say("Real words are those of the list; the English dictionary does not apply. sample --known adds more.")
	}
	purpose := "invent words"
	if r.text {
		purpose = "write text"
	}
	r.say(fmt.Sprintf("Saved %s. To %s:", path, purpose))
}
