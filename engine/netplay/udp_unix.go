//go:build !windows

package netplay

type socketHandle = int
