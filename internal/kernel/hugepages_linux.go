package kernel

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// adviseHugePages asks for huge pages behind the whole ones that data covers, which saves faults and TLB misses.
func adviseHugePages(data []float32) {
	const hugePage = 2 << 20
	bytes := unsafe.Slice((*byte)(unsafe.Pointer(&data[0])), 4*len(data))
	if skip := int(-uintptr(unsafe.Pointer(&data[0])) % hugePage); len(bytes)-skip >= hugePage {
		_ = unix.Madvise(bytes[skip:][:(len(bytes)-skip)/hugePage*hugePage], unix.MADV_HUGEPAGE) // only advice
	}
}
