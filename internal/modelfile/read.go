package modelfile

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"strconv"
	"strings"

	"github.com/nlpodyssey/safetensors"

	"github.com/wugsmith/wugsmith/lm"
)

// MaxSize is the largest file that Read opens, in bytes.
const MaxSize = 16 << 30

var (
	errForeign = errors.New("not a wugsmith model; make one with train")
	// ErrDamaged is wrapped by the error for a model that was cut short or altered.
	ErrDamaged = errors.New("the model is damaged; copy it again or train it anew")

	errBrokenHeader = fmt.Errorf("%w (it is cut short, or its header is broken)", ErrDamaged)
)

// A file starts with the length of its header, and then the header, which is a JSON object.
const lengthSize = 8

// Read opens the model at path.
func Read(path string) (*File, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() || info.Size() > MaxSize {
		return nil, fmt.Errorf("%s: %w", path, errForeign)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // nothing was written
	f, err := readFrom(file, info.Size())
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return f, nil
}

// readFrom looks at the header first, so that a large file of another kind is refused unread.
func readFrom(r io.ReaderAt, size int64) (*File, error) {
	if err := identify(r); err != nil {
		return nil, err
	}
	data := make([]byte, size)
	if _, err := r.ReadAt(data, 0); err != nil {
		return nil, err
	}
	return parse(data)
}

// Decode reads a model from its bytes, which its tensors go on using.
func Decode(data []byte) (*File, error) {
	if err := identify(bytes.NewReader(data)); err != nil {
		return nil, err
	}
	return parse(data)
}

// identify refuses all but models of a known version. It reads only the metadata, since another program's
// tensors, or a newer version's, may be of types that the library takes for damage.
func identify(r io.ReaderAt) error {
	const maxHeader = 100_000_000 // the format's own limit
	var start [lengthSize + 1]byte
	if _, err := r.ReadAt(start[:], 0); err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	length := binary.LittleEndian.Uint64(start[:])
	if length > maxHeader || start[lengthSize] != '{' {
		return errForeign
	}
	var header struct {
		Metadata map[string]string `json:"__metadata__"`
	}
	if json.NewDecoder(io.NewSectionReader(r, lengthSize, int64(length))).Decode(&header) != nil {
		return errBrokenHeader
	}
	version, err := strconv.Atoi(header.Metadata[keyVersion])
	if err != nil || version < 1 || header.Metadata[keyAlphabet] == "" {
		return errForeign
	}
	if version > Version {
		return fmt.Errorf("the model has format %d, and this wugsmith reads up to %d; upgrade it", version, Version)
	}
	return nil
}

func parse(data []byte) (*File, error) {
	headerSize, header, err := safetensors.ReadMetadata(data)
	if err != nil {
		return nil, errBrokenHeader
	}
	metadata := header.Metadata()
	body := data[lengthSize+headerSize:]
	views := map[string]view{}
	for name, info := range header.Tensors() { // ReadMetadata has checked that they fill the body exactly
		views[name] = view{info.DType, info.Shape, body[info.DataOffsets[0]:info.DataOffsets[1]]}
	}
	if checksum(metadata, views) != metadata[keyChecksum] {
		return nil, fmt.Errorf("%w (its checksum does not match)", ErrDamaged)
	}
	f, err := assemble(metadata, views)
	if err != nil {
		return nil, fmt.Errorf("%w (%w)", ErrDamaged, err)
	}
	return f, nil
}

func assemble(metadata map[string]string, views map[string]view) (*File, error) {
	f := &File{
		Kind:    metadata[keyKind],
		Tensors: lm.Tensors{},
		English: metadata[keyEnglish] == "true",
		Text:    metadata[keyText] == "true",
	}
	if settings := metadata[keySettings]; settings != "" {
		if err := json.Unmarshal([]byte(settings), &f.Settings); err != nil {
			return nil, fmt.Errorf("settings: %w", err)
		}
	}
	var letters []string
	err := json.Unmarshal([]byte(metadata[keyAlphabet]), &letters)
	if err != nil {
		return nil, fmt.Errorf("alphabet: %w", err)
	}
	var spelling lm.Spelling
	if spelling.Unit, err = lm.ParseUnit(metadata[keyUnit]); err != nil {
		return nil, err
	}
	if parts, ok := views[tensorParts]; ok {
		spelling.Parts = lm.NewParts(string(parts.data))
	}
	if f.Alphabet, err = spelling.NewAlphabet(letters); err != nil {
		return nil, err
	}
	if err := json.Unmarshal([]byte(metadata[keyHistory]), &f.History); err != nil {
		return nil, fmt.Errorf("history: %w", err)
	}
	if kept := f.History.Kept; kept < 0 || kept > len(f.History.Epochs) {
		return nil, fmt.Errorf("history: there is no epoch %d", kept)
	}
	for name, v := range views {
		var shape []int
		for _, n := range v.shape {
			if n > math.MaxInt32 { // an empty tensor can claim any size
				return nil, fmt.Errorf("tensor %q has shape %d", name, v.shape)
			}
			shape = append(shape, int(n))
		}
		switch {
		case name == tensorParts:
		case name == tensorWords:
			f.Words = lines(v.data)
		case name == tensorHeldOut:
			f.HeldOut = lines(v.data)
		case name == tensorInherited:
			f.Inherited = lines(v.data)
		case v.dtype == safetensors.F32:
			f.Tensors[name] = lm.Tensor{Shape: shape, Floats: numbersIn[float32](v.data)}
		case v.dtype == safetensors.I32:
			f.Tensors[name] = lm.Tensor{Shape: shape, Ints: numbersIn[int32](v.data)}
		default:
			return nil, fmt.Errorf("tensor %q has type %s", name, v.dtype)
		}
	}
	return f, nil
}

func lines(text []byte) []string {
	if len(text) == 0 {
		return nil
	}
	return strings.Split(strings.TrimSuffix(string(text), "\n"), "\n")
}
