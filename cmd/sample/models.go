package main

import (
	"os"
	"strings"

	"github.com/wugsmith/wugsmith"
	"github.com/wugsmith/wugsmith/internal/table"
)

type modelsCommand struct{}

func (*modelsCommand) Help() string {
	return `A language's first spelling is its default. Choose another after a colon, or add columns with --show.

Examples:

    sample --model japanese:romaji
    sample --model arabic --show roman,ipa`
}

func (*modelsCommand) Run(a *app) error {
	out := table.New(os.Stdout, a.Format, "name", "spellings", "description")
	for _, model := range wugsmith.Builtins() {
		out.Row(table.String(model.Name), table.String(strings.Join(model.Spellings, " ")), table.String(model.Description))
	}
	return out.Close()
}
