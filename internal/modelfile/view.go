package modelfile

import (
	"fmt"
	"hash/crc32"
	"maps"
	"slices"
	"unsafe"

	"github.com/nlpodyssey/safetensors"
)

// A view is a tensor as the file holds it. Unlike safetensors.TensorView, it may be empty.
type view struct {
	dtype safetensors.DType
	shape []uint64
	data  []byte
}

func (v view) DType() safetensors.DType { return v.dtype }
func (v view) Shape() []uint64          { return v.shape }
func (v view) Data() []byte             { return v.data }
func (v view) DataLen() uint64          { return uint64(len(v.data)) }

// The format is little-endian, like every processor that releases are built for, so weights need no copy.

func bytesOf[T float32 | int32](numbers []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(numbers))), 4*len(numbers))
}

func numbersIn[T float32 | int32](data []byte) []T {
	start := unsafe.Pointer(unsafe.SliceData(data))
	if uintptr(start)%4 == 0 && len(data) > 0 {
		return unsafe.Slice((*T)(start), len(data)/4)
	}
	aligned := make([]T, len(data)/4)
	copy(bytesOf(aligned), data)
	return aligned
}

// checksum covers everything in a file but itself.
func checksum(metadata map[string]string, views map[string]view) string {
	sum := crc32.NewIEEE()
	for _, key := range slices.Sorted(maps.Keys(metadata)) {
		if key != keyChecksum {
			fmt.Fprintf(sum, "%s\x00%s\x00", key, metadata[key])
		}
	}
	for _, name := range slices.Sorted(maps.Keys(views)) {
		v := views[name]
		fmt.Fprintf(sum, "%s\x00%s\x00%d\x00", name, v.dtype, v.shape)
		_, _ = sum.Write(v.data) // a hash never fails
	}
	return fmt.Sprintf("crc32:%08x", sum.Sum32())
}
