// Package cli is the frame that every command shares: flags, signals, messages and exit status.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"
)

// Version is set by the linker in a release. Otherwise --version reports what the Go tool recorded.
var Version string

const (
	exitDone        = 0
	exitFailed      = 1
	exitUsage       = 2
	exitInterrupted = 130
)

type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

// Usage marks an error as wrong usage, for exit status 2. It passes nil through.
func Usage(err error) error {
	if err == nil {
		return nil
	}
	return usageError{err}
}

// Main parses the command line into the kong grammar, calls the chosen Run method and exits.
// Run may take a context.Context, which the first Ctrl-C or SIGTERM cancels; a second kills the program.
// A Run that was interrupted should return an error that wraps the context's.
func Main(name, description string, grammar any, options ...kong.Option) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	signal.Ignore(syscall.SIGPIPE) // a closed pipe comes back as a write error instead

	var common struct {
		Version kong.VersionFlag `help:"Show the version."`
	}
	parser := kong.Must(grammar, append([]kong.Option{
		kong.Name(name),
		kong.Description(description),
		kong.Embed(&common),
		kong.Vars{"version": name + " (wugsmith) " + version()},
		kong.BindFor(ctx),
	}, options...)...)

	command, err := parser.Parse(os.Args[1:])
	if err != nil {
		err = Usage(fmt.Errorf("%w (see %s --help)", err, name))
	} else {
		err = command.Run()
	}
	status, message := outcome(ctx, err)
	if message != "" {
		fmt.Fprintf(os.Stderr, "%s: %s\n", name, message)
	}
	os.Exit(status)
}

// outcome turns a command's result into its exit status and its last line, if it needs one.
func outcome(ctx context.Context, err error) (status int, message string) {
	switch {
	case err == nil, closedPipe(err):
		return exitDone, ""
	case ctx.Err() != nil && (errors.Is(err, ctx.Err()) || errors.Is(err, context.Cause(ctx))):
		return exitInterrupted, ""
	}
	message = strings.ReplaceAll(strings.TrimSpace(err.Error()), "\n", "; ")
	if path, ok := errors.AsType[*fs.PathError](err); ok { // the system call's name means nothing to a user
		message = strings.Replace(message, path.Op+" "+path.Path, path.Path, 1)
	}
	if _, ok := errors.AsType[usageError](err); ok {
		return exitUsage, message
	}
	return exitFailed, message
}

// closedPipe reports whether the reader of the output has left, as head does.
func closedPipe(err error) bool {
	const windowsBrokenPipe, windowsPipeClosing = syscall.Errno(109), syscall.Errno(232)
	if runtime.GOOS == "windows" {
		return errors.Is(err, windowsBrokenPipe) || errors.Is(err, windowsPipeClosing)
	}
	return errors.Is(err, syscall.EPIPE)
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && Version == "" {
		return info.Main.Version
	}
	return Version
}
