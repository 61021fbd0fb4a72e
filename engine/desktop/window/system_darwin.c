// Fullscreen is the system's own, as with the green title bar button. GLFW's
// picks the closest of the video modes that it lists, and that list lacks a
// Retina display's scaled modes, so it can change the mode.

#include "native.h"

void *glfwGetCocoaWindow(GLFWwindow *window);
void *sel_registerName(const char *name);
void objc_msgSend(void);

enum { styleMaskFullScreen = 1 << 14, collectionBehaviorFullScreenPrimary = 1 << 7 };

// objc_msgSend must be called through a pointer of the method's own type.
static void (*const volatile sendMessage)(void) = objc_msgSend;

static void callWindowMethod(GLFWwindow *window, const char *selector, uintptr_t argument) {
	((void (*)(void *, void *, uintptr_t))sendMessage)(glfwGetCocoaWindow(window), sel_registerName(selector), argument);
}

// GLFW forbids fullscreen for a window of a fixed size.
void akgl_init_window(GLFWwindow *window) { callWindowMethod(window, "setCollectionBehavior:", collectionBehaviorFullScreenPrimary); }

int akgl_is_fullscreen(GLFWwindow *window) {
	uintptr_t styleMask = ((uintptr_t(*)(void *, void *))sendMessage)(glfwGetCocoaWindow(window), sel_registerName("styleMask"));
	return (styleMask & styleMaskFullScreen) != 0;
}

static void setFullscreen(GLFWwindow *window, int enabled) {
	if (akgl_is_fullscreen(window) != enabled) {
		callWindowMethod(window, "toggleFullScreen:", 0);
	}
}

void akgl_enter_fullscreen(GLFWwindow *window) { setFullscreen(window, 1); }
void akgl_leave_fullscreen(GLFWwindow *window, akgl_rect windowedBounds) { setFullscreen(window, 0); }

// GLFW reports each key before the input method sees it, and fixes the position
// of the candidate window.
void akgl_set_text_entry(GLFWwindow *window, int enabled, akgl_rect caret) {}

// Logging out arrives as a close request, and shutdown as SIGTERM.
int akgl_is_session_ending(void) { return 0; }
