// Package window opens a desktop window with an OpenGL 4.1 core context, and
// feeds its keyboard, mouse and gamepads to an [input.Collector].
//
// A frame is [Window.Poll], drawing, [Window.Swap] and [Window.Pace]. None of
// a Window's methods allocates unless it says so.
//
// GLFW serves a process from one thread, so one window is open at a time, and
// it is used from the goroutine that opened it. On macOS that must be the one
// running main, which importing this package keeps on the first thread.
package window
