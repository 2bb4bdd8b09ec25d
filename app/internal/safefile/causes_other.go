//go:build !windows

package safefile

import "syscall"

var (
	inUse        = []error{syscall.EBUSY, syscall.ETXTBSY}
	diskFull     = []error{syscall.ENOSPC, syscall.EDQUOT, syscall.EFBIG}
	readOnlyDisk = []error{syscall.EROFS}
	badName      = []error{syscall.ENAMETOOLONG}
)
