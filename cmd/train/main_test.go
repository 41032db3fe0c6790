package main

import (
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/wugsmith/wugsmith"
	"github.com/wugsmith/wugsmith/corpus"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"train": main}) }

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// english FILE N writes every Nth word of the embedded list.
			"english": func(ts *testscript.TestScript, _ bool, args []string) {
				n, err := strconv.Atoi(args[1])
				ts.Check(err)
				var text strings.Builder
				for words := range slices.Chunk(corpus.English().Words, n) {
					text.WriteString(words[0] + "\n")
				}
				ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(text.String()), 0o600))
			},
			// status N ARG... runs train, and checks its exit status and that its last line says why.
			"status": func(ts *testscript.TestScript, _ bool, args []string) {
				err := ts.Exec("train", args[1:]...)
				lines := strings.Split(strings.TrimSpace(ts.ReadFile("stderr")), "\n")
				if err == nil || err.Error() != "exit status "+args[0] || !strings.HasPrefix(lines[len(lines)-1], "train: ") {
					ts.Fatalf("got %v, want status %s and a message", err, args[0])
				}
			},
			// opens MODEL checks that the library can use a model.
			"opens": func(ts *testscript.TestScript, _ bool, args []string) {
				_, err := wugsmith.Open(ts.MkAbs(args[0]))
				ts.Check(err)
			},
			// await FILE TEXT waits until a background command has written the text.
			"await": func(ts *testscript.TestScript, _ bool, args []string) {
				for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
					if data, _ := os.ReadFile(ts.MkAbs(args[0])); strings.Contains(string(data), args[1]) {
						return
					}
				}
				ts.Fatalf("%s never said %q", args[0], args[1])
			},
		},
	})
}

func TestAdviceKeepsNamesAsText(t *testing.T) {
	got := commandLine("sample", "--model", "a b/$(rm x);é.safetensors")
	if want := "sample --model 'a b/$(rm x);é.safetensors'"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
