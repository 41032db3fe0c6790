package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

type demo struct {
	Do string `arg:"" enum:"greet,fail,misuse,open,wait,flood"`
}

func (d *demo) Run(ctx context.Context) (err error) {
	switch d.Do {
	case "greet":
		fmt.Println("hello")
	case "fail":
		err = errors.Join(errors.New("first"), errors.New("second"))
	case "misuse":
		err = Usage(errors.New("not like that"))
	case "open":
		_, err = os.Open("absent.txt")
	case "wait":
		fmt.Println("waiting")
		_, err = io.ReadAll(Stdin(ctx))
	case "flood":
		for err == nil {
			_, err = fmt.Println("again")
		}
	}
	return err
}

func TestMain(m *testing.M) {
	Version = "v1.2.3"
	testscript.Main(m, map[string]func(){"demo": func() { Main("demo", "Shows the frame.", &demo{}) }})
}

func TestScripts(t *testing.T) { testscript.Run(t, testscript.Params{Dir: "testdata"}) }
