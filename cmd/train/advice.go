package main

import (
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
)

// resumeCommand returns the command line that was typed, with --resume.
func resumeCommand() string {
	args := slices.DeleteFunc(slices.Clone(os.Args), func(arg string) bool { return arg == "--force" || arg == "--resume" })
	return commandLine(slices.Insert(args, 1, "--resume")...)
}

// sampleCommand returns the command that draws from a model. If this program was called by a path,
// the sample beside it is named by that path too, since macOS has a sample of its own.
func sampleCommand(model string) string {
	program := "sample"
	if dir, name := filepath.Split(os.Args[0]); dir != "" {
		if _, err := os.Stat(dir + program + filepath.Ext(name)); err == nil {
			program = dir + program
		} else if _, err := os.Stat(filepath.Join("cmd", program)); err == nil {
			return commandLine("go", "run", "./cmd/sample", "--model", model)
		}
	}
	return commandLine(program, "--model", model)
}

var plainArgument = regexp.MustCompile(`^[\pL\pN_./,:=+-]+$`)

// commandLine quotes arguments for the user's shell, so that a file's name stays a name when pasted.
func commandLine(args ...string) string {
	for i, arg := range args {
		switch {
		case plainArgument.MatchString(filepath.ToSlash(arg)):
		case runtime.GOOS == "windows": // PowerShell
			args[i] = "'" + strings.ReplaceAll(arg, "'", "''") + "'"
		default:
			args[i] = "'" + strings.ReplaceAll(arg, "'", `'\''`) + "'"
		}
	}
	return strings.Join(args, " ")
}
