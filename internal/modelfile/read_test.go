package modelfile

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/nlpodyssey/safetensors"

	"github.com/wugsmith/wugsmith/lm"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func example() *File {
	return &File{
		Kind:     LSTM,
		Alphabet: must(lm.NewAlphabet([]string{"", "\n", `"`, "<", "a", "é", "漢"})),
		Tensors: lm.Tensors{
			"floats": {Shape: []int{2, 3}, Floats: []float32{1, -2, 0, 0.5, 1e-40, 3e38}},
			"ints":   {Shape: []int{3}, Ints: []int32{-1, 0, 1 << 30}},
			"empty":  {Shape: []int{0, 4}, Ints: []int32{}},
		},
		Words:    []string{"a", "aé", "漢"},
		HeldOut:  []string{"aé"},
		English:  true,
		Settings: json.RawMessage(`{"width":3}`),
		History:  History{Epochs: []Epoch{{2.5, 2.6}, {2.1, 0}}, Kept: 2},
	}
}

func encoded(f *File) []byte {
	var data bytes.Buffer
	if err := f.Encode(&data); err != nil {
		panic(err)
	}
	return data.Bytes()
}

// withHeader returns a safetensors file made of a header and some zero bytes.
func withHeader(header string, bodySize int) []byte {
	return slices.Concat(binary.LittleEndian.AppendUint64(nil, uint64(len(header))), []byte(header), make([]byte, bodySize))
}

// crafted returns the example with one metadata entry set, one tensor added and a checksum that matches.
func crafted(key, value string, extra view) []byte {
	_, header, _ := safetensors.ReadMetadata(encoded(example()))
	metadata, views := header.Metadata(), map[string]view{"extra": extra}
	metadata[key] = value
	metadata[keyChecksum] = checksum(metadata, views)
	return must(safetensors.Serialize(views, metadata))
}

var oneFloat = view{safetensors.F32, []uint64{1}, make([]byte, 4)}

func TestRoundTrip(t *testing.T) {
	for _, want := range []*File{example(), {Kind: NGram, Alphabet: example().Alphabet, Tensors: lm.Tensors{}}} {
		data := encoded(want)
		for shift := range 4 { // embedded bytes may lie at any address
			got := must(Decode(append(make([]byte, shift), data...)[shift:]))
			if !reflect.DeepEqual(got, want) {
				t.Errorf("got %+v, want %+v", got, want)
			}
			if !bytes.Equal(encoded(got), data) {
				t.Error("the same file gave other bytes")
			}
		}
	}
}

func TestRead(t *testing.T) {
	path, data := filepath.Join(t.TempDir(), "model"), encoded(example())
	if _, err := Read(path); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file: %v", err)
	}
	if _, err := Read(filepath.Dir(path)); !errors.Is(err, errForeign) {
		t.Errorf("a directory: %v", err)
	}
	for size, want := range map[int]error{0: errForeign, 20: ErrDamaged, len(data) - 1: ErrDamaged, len(data): nil} {
		if err := os.WriteFile(path, data[:size], 0o600); err != nil {
			t.Fatal(err)
		}
		f, err := Read(path)
		if !errors.Is(err, want) || (err != nil && !strings.Contains(err.Error(), path)) || (err == nil && !reflect.DeepEqual(f, example())) {
			t.Errorf("%d bytes: got %v and %v, want %v", size, f, err, want)
		}
	}
}

func TestForeignFilesAreRefusedUnread(t *testing.T) {
	// Claiming more bytes than there are makes any read past the header fail in another way.
	if _, err := readFrom(bytes.NewReader(withHeader(`{}`, 0)), 1000); !errors.Is(err, errForeign) {
		t.Errorf("got %v", err)
	}
}

func TestEveryTruncationIsDamage(t *testing.T) {
	data := append(encoded(example()), 0)
	for size := lengthSize + 1; size <= len(data); size++ {
		if _, err := Decode(data[:size]); errors.Is(err, ErrDamaged) == (size == len(data)-1) {
			t.Errorf("%d of %d bytes: %v", size, len(data)-1, err)
		}
	}
}

func TestNoFlippedBitChangesTheModel(t *testing.T) {
	data, want := encoded(example()), example()
	for bit := range 8 * len(data) {
		data[bit/8] ^= 1 << (bit % 8)
		// A few flips mean the same in JSON, such as the case of a hexadecimal digit.
		if got, err := Decode(data); err == nil && !reflect.DeepEqual(got, want) {
			t.Errorf("flipping bit %d gave %+v", bit, got)
		}
		data[bit/8] ^= 1 << (bit % 8)
	}
}

const unknownTensor = `"w":{"dtype":"F8_E4M3","shape":[4],"data_offsets":[0,4]}`

func TestForeignFiles(t *testing.T) {
	for name, data := range map[string][]byte{
		"empty":                    nil,
		"word list":                []byte("apple\nbanana\ncherry\n"),
		"text with a brace":        []byte(`{"abcd":{"e":1}}`),
		"no metadata":              withHeader(`{"w":{"dtype":"F32","shape":[1],"data_offsets":[0,4]}}`, 4),
		"unknown type":             withHeader(`{"__metadata__":{"format":"pt"},`+unknownTensor+`}`, 4),
		"another program's format": withHeader(`{"__metadata__":{"format_version":"3"}}`, 0),
	} {
		if _, err := Decode(data); !errors.Is(err, errForeign) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestNewerVersionsAskForAnUpgrade(t *testing.T) {
	for _, data := range [][]byte{
		crafted(keyVersion, "99", oneFloat),
		withHeader(`{"__metadata__":{"format_version":"99","alphabet":"?"},`+unknownTensor+`}`, 4),
	} {
		if _, err := Decode(data); err == nil || !strings.Contains(err.Error(), "format 99") || !strings.Contains(err.Error(), "upgrade") {
			t.Errorf("got %v", err)
		}
	}
}

func TestNonsenseWithARightChecksumIsDamage(t *testing.T) {
	must(Decode(crafted(keyKind, LSTM, oneFloat)))
	for name, data := range map[string][]byte{
		"alphabet not JSON": crafted(keyAlphabet, "abc", oneFloat),
		"no boundary":       crafted(keyAlphabet, `["a","b"]`, oneFloat),
		"settings not JSON": crafted(keySettings, "{", oneFloat),
		"history not JSON":  crafted(keyHistory, "{", oneFloat),
		"no such epoch":     crafted(keyHistory, `{"kept":1}`, oneFloat),
		"negative epoch":    crafted(keyHistory, `{"kept":-1}`, oneFloat),
		"unused type":       crafted(keyKind, LSTM, view{safetensors.F64, []uint64{1}, make([]byte, 8)}),
		"huge and empty":    crafted(keyKind, LSTM, view{safetensors.F32, []uint64{0, 1 << 63}, nil}),
	} {
		if _, err := Decode(data); !errors.Is(err, ErrDamaged) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

// checkDecode holds for any bytes: they are refused, or they give tensors that are as large as their shapes say.
func checkDecode(t *testing.T, data []byte) {
	f, err := Decode(data)
	if err != nil {
		return
	}
	for name, tensor := range f.Tensors {
		size := 1
		for _, n := range tensor.Shape {
			if size *= n; n < 0 {
				t.Fatalf("%s has shape %v", name, tensor.Shape)
			}
		}
		if size != len(tensor.Floats)+len(tensor.Ints) {
			t.Fatalf("%s is %+v", name, tensor)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(encoded(example()))
	f.Add(withHeader(`{`+unknownTensor+`}`, 4))
	f.Fuzz(checkDecode)
}

// FuzzDecodeCrafted reaches what lies behind the checksum.
func FuzzDecodeCrafted(f *testing.F) {
	f.Add(keyAlphabet, `["","a"]`, uint64(1), uint64(2), make([]byte, 8))
	f.Add(keyHistory, `{"epochs":[{"training":1}],"kept":1}`, uint64(0), uint64(9), []byte{})
	f.Fuzz(func(t *testing.T, key, value string, rows, columns uint64, data []byte) {
		checkDecode(t, crafted(key, value, view{safetensors.I32, []uint64{rows, columns}, data}))
	})
}
