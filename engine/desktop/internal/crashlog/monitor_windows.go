package crashlog

import (
	"encoding/binary"
	"fmt"
	"os"
	"strconv"
	"sync"
	"syscall"
	"time"
	"unsafe"
)

// A crashing process cannot show a message box: after an unrecovered panic, a
// fault in C or log.Fatal, it runs no more of its own code. So the game starts a
// second copy of its executable as a monitor, which waits for the game to exit.

// monitorArgument is followed by the game's process handle, its name and the log's path.
const monitorArgument = "--akgl-crash-monitor"

// maxFailureAge is how long before the exit the log's last line can be written
// and still count as its cause.
const maxFailureAge = 5 * time.Second

var monitorOnce sync.Once

func init() {
	if len(os.Args) == 5 && os.Args[1] == monitorArgument {
		if handle, err := strconv.ParseUint(os.Args[2], 10, 64); err == nil {
			runMonitor(syscall.Handle(handle), os.Args[3], os.Args[4])
		}
		os.Exit(0)
	}
}

// startMonitor does nothing if the game's errors are visible in a terminal. The
// game runs without a monitor if one cannot be started.
func startMonitor(title, logPath string) {
	monitorOnce.Do(func() {
		executable, err := os.Executable()
		if err != nil || !isGUIProgram(executable) && !ownsConsole() {
			return
		}
		const access, detachedProcess = syscall.SYNCHRONIZE | syscall.PROCESS_QUERY_INFORMATION, 0x8
		game, err := syscall.OpenProcess(access, true, uint32(os.Getpid()))
		if err != nil {
			return
		}
		defer syscall.CloseHandle(game)
		monitor, err := os.StartProcess(executable, []string{executable, monitorArgument, fmt.Sprint(uintptr(game)), title, logPath}, &os.ProcAttr{
			Files: []*os.File{nil, nil, nil},
			Sys:   &syscall.SysProcAttr{CreationFlags: detachedProcess, AdditionalInheritedHandles: []syscall.Handle{game}},
		})
		if err == nil {
			_ = monitor.Release()
		}
	})
}

// isGUIProgram reports whether executable was linked with -H windowsgui.
func isGUIProgram(executable string) bool {
	const headerPointerOffset, subsystemOffset, subsystemGUI = 0x3c, 92, 2
	file, err := os.Open(executable)
	if err != nil {
		return false
	}
	defer file.Close()
	readField := func(offset int64) int64 {
		var field [2]byte
		_, _ = file.ReadAt(field[:], offset) // A failure reads as zero.
		return int64(binary.LittleEndian.Uint16(field[:]))
	}
	return readField(readField(headerPointerOffset)+subsystemOffset) == subsystemGUI
}

// ownsConsole reports whether standard error is a console that closes with this
// process, as when a console program is double-clicked.
func ownsConsole() bool {
	var mode uint32
	var processIDs [2]uint32
	count, _, _ := syscall.NewLazyDLL("kernel32.dll").NewProc("GetConsoleProcessList").Call(uintptr(unsafe.Pointer(&processIDs)), uintptr(len(processIDs)))
	return count == 1 && syscall.GetConsoleMode(syscall.Stderr, &mode) == nil
}

func runMonitor(game syscall.Handle, title, logPath string) {
	var exitCode uint32
	if _, err := syscall.WaitForSingleObject(game, syscall.INFINITE); err != nil || syscall.GetExitCodeProcess(game, &exitCode) != nil {
		return
	}
	text, _ := os.ReadFile(logPath)
	failure, isFatal := FindFailure(text)
	info, err := os.Stat(logPath)
	isRecent := err == nil && time.Since(info.ModTime()) < maxFailureAge
	const firstErrorStatus = 0xc0000000 // of NTSTATUS, such as an access violation
	switch {
	case isRecent && (isFatal || exitCode != 0):
	case exitCode >= firstErrorStatus:
		failure = fmt.Sprintf("exit status %#x", exitCode)
	default:
		return // a normal exit, or one forced from Task Manager
	}
	showMessageBox(title, fmt.Sprintf("%s stopped because of an error.\n\n%s\n\nThe details are in %s", title, failure, logPath))
}

func showMessageBox(title, text string) {
	const errorIcon, setForeground = 0x10, 0x10000
	encode := func(s string) *uint16 {
		wide, err := syscall.UTF16PtrFromString(s)
		if err != nil { // s contains NUL
			wide, _ = syscall.UTF16PtrFromString(strconv.Quote(s))
		}
		return wide
	}
	_, _, _ = syscall.NewLazyDLL("user32.dll").NewProc("MessageBoxW").Call(
		0, uintptr(unsafe.Pointer(encode(text))), uintptr(unsafe.Pointer(encode(title))), errorIcon|setForeground)
}
