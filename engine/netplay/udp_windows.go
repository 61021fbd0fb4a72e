package netplay

import "syscall"

type socketHandle = syscall.Handle
