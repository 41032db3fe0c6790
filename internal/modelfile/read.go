package modelfile

import (
	"encoding/json"
	"errors"
	"fmt"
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
)

// Read opens the model at path.
func Read(path string) (*File, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() || info.Size() > MaxSize {
		return nil, fmt.Errorf("%s: %w", path, errForeign)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	f, err := Decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return f, nil
}

// Decode reads a model from its bytes, which its tensors go on using.
func Decode(data []byte) (*File, error) {
	const lengthSize = 8 // the header's length comes first, then the header, which is a JSON object
	if len(data) <= lengthSize || data[lengthSize] != '{' {
		return nil, errForeign
	}
	headerSize, header, err := safetensors.ReadMetadata(data)
	if err != nil {
		return nil, fmt.Errorf("%w (it is cut short, or its header is broken)", ErrDamaged)
	}
	metadata := header.Metadata()
	version, err := strconv.Atoi(metadata[keyVersion])
	if err != nil || version < 1 {
		return nil, errForeign
	}
	if version > Version {
		return nil, fmt.Errorf("the model has format %d, and this wugsmith reads up to %d; upgrade it", version, Version)
	}

	body := data[lengthSize+headerSize:]
	views := map[string]view{}
	for name, info := range header.Tensors() {
		start, end := info.DataOffsets[0], info.DataOffsets[1]
		if end > uint64(len(body)) { // the library's own sum of sizes can wrap around
			return nil, fmt.Errorf("%w (it is cut short)", ErrDamaged)
		}
		views[name] = view{info.DType, info.Shape, body[start:end]}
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
		Kind:     metadata[keyKind],
		Tensors:  lm.Tensors{},
		English:  metadata[keyEnglish] == "true",
		Settings: json.RawMessage(metadata[keySettings]),
	}
	var letters []string
	err := json.Unmarshal([]byte(metadata[keyAlphabet]), &letters)
	if err != nil {
		return nil, fmt.Errorf("alphabet: %w", err)
	}
	if f.Alphabet, err = lm.NewAlphabet(letters); err != nil {
		return nil, err
	}
	if err := json.Unmarshal([]byte(metadata[keyHistory]), &f.History); err != nil {
		return nil, fmt.Errorf("history: %w", err)
	}
	for name, v := range views {
		var shape []int
		for _, n := range v.shape {
			shape = append(shape, int(n))
		}
		switch {
		case name == tensorWords:
			f.Words = lines(v.data)
		case name == tensorHeldOut:
			f.HeldOut = lines(v.data)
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
