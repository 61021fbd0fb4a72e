//go:build !windows && !darwin && wayland

// With GLFW's wayland build tag there is only what GLFW provides.

#include "native.h"

void akgl_init_window(GLFWwindow *window) {}
int akgl_is_fullscreen(GLFWwindow *window) { return glfwGetWindowMonitor(window) != NULL; }
void akgl_enter_fullscreen(GLFWwindow *window) { akgl_acquire_monitor(window); }
void akgl_leave_fullscreen(GLFWwindow *window, akgl_rect windowedBounds) { akgl_release_monitor(window, windowedBounds); }
void akgl_set_text_entry(GLFWwindow *window, int enabled, akgl_rect caret) {}
int akgl_is_session_ending(void) { return 0; }
