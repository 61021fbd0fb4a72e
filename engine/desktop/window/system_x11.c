//go:build !windows && !darwin && !wayland

#define _GNU_SOURCE
#include "native.h"

#include <X11/Xatom.h>
#include <X11/Xlib.h>
#include <dlfcn.h>

Display *glfwGetX11Display(void);
Window glfwGetX11Window(GLFWwindow *window);

static XIC inputContext; // GLFW's; NULL until the window first has the focus
static int imeEnabled;

static void focusInputContext(void) {
	void (*setFocus)(XIC) = (void (*)(XIC))dlsym(RTLD_NEXT, "XSetICFocus");
	setFocus(inputContext);
}

// GLFW does not expose its input context, but passes it to XSetICFocus whenever
// the window gains the focus. This definition takes precedence over Xlib's.
__attribute__((visibility("hidden"))) void XSetICFocus(XIC context) {
	inputContext = context;
	if (imeEnabled) {
		focusInputContext();
	} else {
		XUnsetICFocus(context);
	}
}

// The input method starts enabled: it hides no key press from GLFW, and it is
// also what composes dead keys.
void akgl_init_window(GLFWwindow *window) {
	inputContext = NULL;
	imeEnabled = 1;
}

void akgl_set_text_entry(GLFWwindow *window, int enabled, akgl_rect caret) {
	int wasEnabled = imeEnabled;
	imeEnabled = enabled;
	if (!inputContext) {
		return;
	}
	if (enabled) {
		XPoint spot = {caret.x, caret.y + caret.height};
		XVaNestedList attributes = XVaCreateNestedList(0, XNSpotLocation, &spot, NULL);
		XSetICValues(inputContext, XNPreeditAttributes, attributes, NULL);
		XFree(attributes);
	}
	if (enabled && !wasEnabled) {
		focusInputContext();
	} else if (!enabled && wasEnabled) {
		XFree(Xutf8ResetIC(inputContext));
		XUnsetICFocus(inputContext);
	}
}

static Atom getAtom(const char *name) { return XInternAtom(glfwGetX11Display(), name, False); }

int akgl_is_fullscreen(GLFWwindow *window) {
	Display *display = glfwGetX11Display();
	Atom type, *states = NULL;
	int format, isFullscreen = 0;
	unsigned long count = 0, remaining;
	XGetWindowProperty(display, glfwGetX11Window(window), getAtom("_NET_WM_STATE"), 0, 64, False, XA_ATOM, &type, &format, &count,
		&remaining, (unsigned char **)&states);
	for (unsigned long i = 0; i < count; i++) {
		isFullscreen |= states[i] == getAtom("_NET_WM_STATE_FULLSCREEN");
	}
	XFree(states);
	// Without a window manager, GLFW uses an override-redirect window.
	XWindowAttributes attributes;
	return isFullscreen ||
		(glfwGetWindowMonitor(window) && XGetWindowAttributes(display, glfwGetX11Window(window), &attributes) && attributes.override_redirect);
}

void akgl_enter_fullscreen(GLFWwindow *window) { akgl_acquire_monitor(window); }

void akgl_leave_fullscreen(GLFWwindow *window, akgl_rect windowedBounds) {
	if (glfwGetWindowMonitor(window)) {
		akgl_release_monitor(window, windowedBounds);
		return;
	}
	// The window manager entered fullscreen itself, so GLFW has nothing to undo.
	const long removeState = 0, fromApplication = 1;
	Display *display = glfwGetX11Display();
	XEvent event = {.xclient = {
		.type = ClientMessage,
		.window = glfwGetX11Window(window),
		.message_type = getAtom("_NET_WM_STATE"),
		.format = 32,
		.data.l = {removeState, getAtom("_NET_WM_STATE_FULLSCREEN"), 0, fromApplication},
	}};
	XSendEvent(display, DefaultRootWindow(display), False, SubstructureNotifyMask | SubstructureRedirectMask, &event);
	XFlush(display);
}

// The end of a session arrives as SIGTERM or SIGHUP.
int akgl_is_session_ending(void) { return 0; }
