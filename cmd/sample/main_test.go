package main

import (
	"bytes"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/wugsmith/wugsmith"
	"github.com/wugsmith/wugsmith/corpus"
	"github.com/wugsmith/wugsmith/internal/lmtest"
	"github.com/wugsmith/wugsmith/lm"
	"github.com/wugsmith/wugsmith/ngram"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"sample": main}) }

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"fetch": fetch,
			// chain MODEL ORDER WORD... saves an n-gram model.
			"chain": func(ts *testscript.TestScript, _ bool, args []string) {
				order, err := strconv.Atoi(args[1])
				ts.Check(err)
				_, file := lmtest.NGram(t, ngram.Options{Order: order}, args[2:]...)
				var data bytes.Buffer
				ts.Check(file.Encode(&data))
				ts.Check(os.WriteFile(ts.MkAbs(args[0]), data.Bytes(), 0o600))
			},
			// learn MODEL letter|word ORDER FILE saves an unsmoothed n-gram of running text.
			"learn": func(ts *testscript.TestScript, _ bool, args []string) {
				unit, err := lm.ParseUnit(args[1])
				ts.Check(err)
				order, err := strconv.Atoi(args[2])
				ts.Check(err)
				list, err := corpus.Load(t.Context(), []string{ts.MkAbs(args[3])}, corpus.Options{Text: true, Unit: unit})
				ts.Check(err)
				_, err = wugsmith.Train(t.Context(), list, wugsmith.TrainOptions{
					NGram: &ngram.Options{Order: order, Smoothing: ngram.NoSmoothing}, Out: ts.MkAbs(args[0]),
				})
				ts.Check(err)
			},
			// status N ARG... runs sample, and checks its exit status and that it says why in one line.
			"status": func(ts *testscript.TestScript, _ bool, args []string) {
				err := ts.Exec("sample", args[1:]...)
				if err == nil || err.Error() != "exit status "+args[0] || strings.Count(ts.ReadFile("stderr"), "\n") != 1 {
					ts.Fatalf("got %v, want status %s and one line", err, args[0])
				}
			},
			// latin1 FILE TEXT writes a line in ISO 8859-1.
			"latin1": func(ts *testscript.TestScript, _ bool, args []string) {
				var line []byte
				for _, r := range args[1] + "\n" {
					line = append(line, byte(r))
				}
				ts.Check(os.WriteFile(ts.MkAbs(args[0]), line, 0o600))
			},
		},
	})
}
