package chart

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/moby/sys/atomicwriter"
)

// ErrEnding is wrapped by the error for a name that asks for no known format.
var ErrEnding = errors.New("give --out a name that ends in .svg or .png")

// A File is a place for a picture.
type File struct {
	path   string
	encode func(Picture) ([]byte, error)
	mode   fs.FileMode
}

// NewFile checks that a picture can be saved at a path, and that nothing but another picture is there.
// It leaves the path as it is.
func NewFile(path string) (*File, error) {
	f := &File{path: path, mode: 0o644}
	switch strings.ToLower(filepath.Ext(path)) {
	case ".svg":
		f.encode = Picture.svg
	case ".png":
		f.encode = Picture.png
	default:
		return nil, fmt.Errorf("%s: %w", path, ErrEnding)
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		f.path = target
	}
	probe, err := atomicwriter.New(f.path, f.mode) // it leaves nothing behind if it gets no data
	if err == nil {
		err = errors.Join(probe.Close(), f.checkOccupant())
	}
	return f, f.explain(err)
}

func (f *File) checkOccupant() error {
	old, err := os.OpenFile(f.path, os.O_RDWR, 0) // a file that is protected from writing stays too
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	defer func() { _ = old.Close() }() // nothing was written
	info, err := old.Stat()
	if err != nil {
		return err
	}
	f.mode = info.Mode().Perm()
	start, err := io.ReadAll(io.LimitReader(old, 1024))
	if err == nil && len(start) > 0 && !isPicture(start) {
		return errors.New("it exists and is not a picture, so it stays")
	}
	return err
}

func isPicture(start []byte) bool {
	text := bytes.TrimLeft(start, "\ufeff \t\r\n")
	return bytes.HasPrefix(start, []byte("\x89PNG\r\n\x1a\n")) || bytes.HasPrefix(text, []byte("<svg")) ||
		bytes.HasPrefix(text, []byte("<?xml")) && bytes.Contains(text, []byte("<svg"))
}

// Save draws a picture into the file. If it fails, what was there is untouched.
func (f *File) Save(p Picture) error {
	data, err := f.encode(p)
	if err != nil {
		return err
	}
	return f.explain(atomicwriter.WriteFile(f.path, data, f.mode))
}

func (f *File) explain(err error) error {
	if err == nil {
		return nil
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err // without the temporary file's name
	}
	return fmt.Errorf("cannot write %s: %w; choose another --out", f.path, err)
}
