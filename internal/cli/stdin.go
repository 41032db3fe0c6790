package cli

import (
	"context"
	"io"
	"os"
	"sync"
)

// Stdin returns standard input as a reader that gives up when the context ends, so that Ctrl-C also stops
// a command that is waiting for a line. It takes nothing from the input before the first Read.
func Stdin(ctx context.Context) io.Reader {
	return lazyReader(sync.OnceValue(func() io.Reader {
		r, w := io.Pipe()
		context.AfterFunc(ctx, func() { w.CloseWithError(ctx.Err()) })
		go func() {
			_, err := io.Copy(w, os.Stdin)
			w.CloseWithError(err)
		}()
		return r
	}))
}

type lazyReader func() io.Reader

func (open lazyReader) Read(p []byte) (int, error) { return open().Read(p) }
