package cdcl

import "syscall"

// askForHugePages is only advice, so it does no harm if the system refuses.
func askForHugePages(memory []byte) { _ = syscall.Madvise(memory, syscall.MADV_HUGEPAGE) }
