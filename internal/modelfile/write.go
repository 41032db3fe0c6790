package modelfile

import (
	"encoding/json"
	"io"
	"strconv"

	"github.com/nlpodyssey/safetensors"
)

// Encode writes the file. The same file always gives the same bytes.
func (f *File) Encode(w io.Writer) error {
	alphabet, err := json.Marshal(f.Alphabet.Letters())
	if err != nil {
		return err
	}
	history, err := json.Marshal(f.History)
	if err != nil {
		return err
	}
	metadata := map[string]string{
		keyVersion:  strconv.Itoa(Version),
		keyKind:     f.Kind,
		keyAlphabet: string(alphabet),
		keyEnglish:  strconv.FormatBool(f.English),
		keySettings: string(f.Settings),
		keyHistory:  string(history),
	}
	views := map[string]view{tensorWords: linesView(f.Words), tensorHeldOut: linesView(f.HeldOut), tensorInherited: linesView(f.Inherited)}
	if f.Alphabet.Spaced() {
		metadata[keyUnit] = f.Alphabet.Unit.String()
	}
	if f.Text {
		metadata[keyText] = "true"
	}
	if f.Alphabet.Parts != nil {
		views[tensorParts] = textView([]byte(f.Alphabet.Parts.Table()))
	}
	for name, t := range f.Tensors {
		v := view{dtype: safetensors.F32, data: bytesOf(t.Floats)}
		if t.Ints != nil {
			v = view{dtype: safetensors.I32, data: bytesOf(t.Ints)}
		}
		for _, n := range t.Shape {
			v.shape = append(v.shape, uint64(n))
		}
		views[name] = v
	}
	metadata[keyChecksum] = checksum(metadata, views)
	return safetensors.SerializeToWriter(views, metadata, w)
}

func linesView(words []string) view {
	var text []byte
	for _, word := range words {
		text = append(append(text, word...), '\n')
	}
	return textView(text)
}

func textView(text []byte) view { return view{safetensors.U8, []uint64{uint64(len(text))}, text} }
