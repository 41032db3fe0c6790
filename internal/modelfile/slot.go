package modelfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
	"github.com/moby/sys/atomicwriter"
)

const resumeSuffix = ".resume"

// A Slot is the sole right to write a model's path, and the resume file beside it.
// A nil Slot, for a run that saves nothing, writes nothing.
type Slot struct {
	path string
	lock *flock.Flock
	mode fs.FileMode
}

// Claim makes sure that path can be written, and locks it against other runs until Release.
// What is already there stays, unless replace is set; even then, only a model is replaced.
func Claim(path string, replace bool) (*Slot, error) {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() || os.IsPathSeparator(path[len(path)-1]) {
		return nil, fmt.Errorf("%s is not a plain file; give --out the name of one", path)
	}
	s := &Slot{path: path, lock: flock.New(path+".lock", flock.SetPermissions(0o666))}
	if err := s.acquire(); err != nil {
		return nil, err
	}
	if err := s.checkOccupant(replace); err != nil {
		s.Release()
		return nil, err
	}
	s.removeLeftovers()
	return s, nil
}

func (s *Slot) acquire() error {
	unwritable := func(err error) error { return fmt.Errorf("cannot write %s (%w); choose another --out", s.path, err) }
	if err := os.MkdirAll(filepath.Dir(s.path), 0o777); err != nil {
		return unwritable(err)
	}
	locked, err := s.lock.TryLock()
	if err != nil {
		return unwritable(err)
	}
	// A run that ends removes its lock file, so the file that we locked may no longer be the one with that name.
	held, _ := s.lock.Stat()
	if named, _ := os.Stat(s.lock.Path()); !locked || !os.SameFile(held, named) {
		_ = s.lock.Unlock()
		return fmt.Errorf("another run is writing %s; wait for it, or choose another --out", s.path)
	}
	s.mode = held.Mode().Perm() // what the user's umask gives a new file

	// Saving makes a temporary file with a longer name. The writer leaves nothing behind if it gets no data.
	probe, err := atomicwriter.New(s.path+resumeSuffix, s.mode)
	if err == nil {
		err = probe.Close()
	}
	if err != nil {
		s.Release()
		return unwritable(err)
	}
	return nil
}

func (s *Slot) checkOccupant(replace bool) error {
	if _, err := os.Stat(s.path + resumeSuffix); err == nil && !replace {
		return fmt.Errorf("%s holds an unfinished run; pass --resume to go on, --force to start again, or another --out", s.path)
	}
	info, err := os.Stat(s.path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	if _, err := Read(s.path); info.Size() > 0 && errors.Is(err, errForeign) {
		return fmt.Errorf("%s exists and is not a model, so it stays; choose another --out", s.path)
	}
	if !replace {
		return fmt.Errorf("%s exists; pass --force to replace it, or another --out", s.path)
	}
	s.mode = info.Mode().Perm()
	return nil
}

// removeLeftovers deletes the temporary files of runs that were killed while saving.
func (s *Slot) removeLeftovers() {
	dir, name := filepath.Dir(s.path), filepath.Base(s.path)
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		rest, ours := strings.CutPrefix(entry.Name(), ".tmp-"+name)
		// The writer ends the name with a random number. If the model's name does too, the file may be another's.
		rest = strings.TrimPrefix(rest, resumeSuffix)
		if ours && strings.HasSuffix(name, Extension) && strings.Trim(rest, "0123456789") == "" {
			_ = os.Remove(filepath.Join(dir, entry.Name())) // it only wastes room
		}
	}
}

// Release gives the path up.
func (s *Slot) Release() {
	if s == nil {
		return
	}
	// Unix must remove the file while it is locked, and Windows can only afterwards. One that stays does no harm.
	err := os.Remove(s.lock.Path())
	_ = s.lock.Unlock()
	if err != nil {
		_ = os.Remove(s.lock.Path())
	}
}

// Save writes a model, or resume state to the file beside it. If it fails, what was there is untouched.
func (s *Slot) Save(f *File) error {
	if s == nil {
		return nil
	}
	path := s.path
	if f.Kind == Resume {
		path += resumeSuffix
	}
	w, err := atomicwriter.New(path, s.mode)
	if err == nil {
		if err = f.Encode(w); err != nil {
			_ = w.Close() // after a failed write it only removes the temporary file
		} else {
			err = w.Close()
		}
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err // without the temporary file's name
	}
	if err != nil {
		return fmt.Errorf("cannot save %s: %w; what was saved before is unharmed", path, err)
	}
	return nil
}

// Finish saves the final model, and removes the resume state.
func (s *Slot) Finish(f *File) error {
	if err := s.Save(f); err != nil || s == nil {
		return err
	}
	if err := os.Remove(s.path + resumeSuffix); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// ReadResume opens the state of the unfinished run whose model is at path.
func ReadResume(path string) (*File, error) {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	f, err := Read(path + resumeSuffix)
	if errors.Is(err, fs.ErrNotExist) {
		if _, err := os.Stat(path); err == nil {
			return nil, fmt.Errorf("%s has no unfinished run to resume; to train it further, pass it to --init with a new --out", path)
		}
		return nil, fmt.Errorf("there is no run to resume at %s; repeat that run's files and flags, or name its model with --out", path)
	}
	return f, err
}
