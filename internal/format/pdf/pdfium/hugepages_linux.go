package pdfium

import "golang.org/x/sys/unix"

// preferHugePages asks that a large mapping be filled 2 MiB at a fault, not 4 KiB.
func preferHugePages(mapping []byte) {
	const hugePage = 2 << 20
	if len(mapping) >= hugePage {
		_ = unix.Madvise(mapping, unix.MADV_HUGEPAGE) // It is only advice.
	}
}
