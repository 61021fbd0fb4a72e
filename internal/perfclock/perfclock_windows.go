package perfclock

import (
	"syscall"
	"time"
	"unsafe"
)

var (
	kernel32        = syscall.NewLazyDLL("kernel32.dll")
	queryCounter    = kernel32.NewProc("QueryPerformanceCounter").Addr()
	countsPerSecond = callQuery(kernel32.NewProc("QueryPerformanceFrequency").Addr())
)

// callQuery calls a function that stores one 64-bit value. Neither of the two
// can fail since Windows XP.
func callQuery(procedure uintptr) (value int64) {
	_, _, _ = syscall.SyscallN(procedure, uintptr(unsafe.Pointer(&value)))
	return value
}

func readClock() time.Time {
	count := callQuery(queryCounter)
	return time.Unix(count/countsPerSecond, count%countsPerSecond*int64(time.Second)/countsPerSecond)
}
