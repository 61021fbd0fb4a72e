#include "native.h"

#include <stdlib.h>

#ifdef _WIN32
#include <windows.h>
#else
#include <errno.h>
#include <time.h>
#endif

typedef struct {
	int width, height, redBits, greenBits, blueBits, refreshRate;
} GLFWvidmode;

void *glfwSetErrorCallback(void *callback);
int glfwGetError(const char **description);
int glfwGetGamepadState(int id, void *state);
int glfwJoystickPresent(int id);
void glfwSetClipboardString(GLFWwindow *window, const char *text);
void glfwGetMonitorWorkarea(GLFWmonitor *monitor, int *x, int *y, int *width, int *height);
GLFWmonitor **glfwGetMonitors(int *count);
const GLFWvidmode *glfwGetVideoMode(GLFWmonitor *monitor);
void glfwGetMonitorPos(GLFWmonitor *monitor, int *x, int *y);
void glfwGetWindowPos(GLFWwindow *window, int *x, int *y);
void glfwGetWindowSize(GLFWwindow *window, int *width, int *height);
void glfwSetWindowMonitor(GLFWwindow *window, GLFWmonitor *monitor, int x, int y, int width, int height, int rate);

// Removes go-gl's error callback, which turns an error into a panic in some
// later call. GLFW keeps the latest error for akgl_take_error.
void akgl_silence_errors(void) { glfwSetErrorCallback(NULL); }

// Returns and clears the latest error, or returns NULL.
const char *akgl_take_error(void) {
	const char *description = NULL;
	glfwGetError(&description);
	return description;
}

akgl_pad akgl_read_pad(int id) {
	akgl_pad pad;
	pad.mapped = glfwGetGamepadState(id, &pad.state);
	pad.attached = pad.mapped || glfwJoystickPresent(id);
	return pad;
}

// Returns the highest refresh rate of any monitor, or 0 if none reports one.
int akgl_get_max_refresh_rate(void) {
	int count, maxRate = 0;
	GLFWmonitor **monitors = glfwGetMonitors(&count);
	for (int i = 0; i < count; i++) {
		const GLFWvidmode *mode = glfwGetVideoMode(monitors[i]);
		if (mode && mode->refreshRate > maxRate) {
			maxRate = mode->refreshRate;
		}
	}
	return maxRate;
}

// Returns the content area in screen coordinates.
akgl_rect akgl_get_bounds(GLFWwindow *window) {
	akgl_rect bounds;
	glfwGetWindowPos(window, &bounds.x, &bounds.y);
	glfwGetWindowSize(window, &bounds.width, &bounds.height);
	return bounds;
}

// Returns the monitor under the window's center, or else the primary one, or
// NULL if there is no monitor.
static GLFWmonitor *findMonitor(GLFWwindow *window) {
	akgl_rect bounds = akgl_get_bounds(window);
	int centerX = bounds.x + bounds.width / 2, centerY = bounds.y + bounds.height / 2;
	int count;
	GLFWmonitor **monitors = glfwGetMonitors(&count), *found = NULL;
	for (int i = 0; i < count; i++) {
		const GLFWvidmode *mode = glfwGetVideoMode(monitors[i]);
		if (!mode) {
			continue;
		}
		int x, y;
		glfwGetMonitorPos(monitors[i], &x, &y);
		if (!found || (centerX >= x && centerX < x + mode->width && centerY >= y && centerY < y + mode->height)) {
			found = monitors[i];
		}
	}
	return found;
}

// Returns the area of the window's monitor that task bars leave free, or a zero
// size if there is no monitor.
akgl_rect akgl_get_work_area(GLFWwindow *window) {
	akgl_rect area = {0};
	GLFWmonitor *monitor = findMonitor(window);
	if (monitor) {
		glfwGetMonitorWorkarea(monitor, &area.x, &area.y, &area.width, &area.height);
	}
	return area;
}

// Enters GLFW's fullscreen mode on the window's monitor, in its current video mode.
void akgl_acquire_monitor(GLFWwindow *window) {
	GLFWmonitor *monitor = findMonitor(window);
	const GLFWvidmode *mode = monitor ? glfwGetVideoMode(monitor) : NULL;
	if (mode) {
		glfwSetWindowMonitor(window, monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
	}
}

// Leaves GLFW's fullscreen mode, and moves the window to bounds.
void akgl_release_monitor(GLFWwindow *window, akgl_rect bounds) {
	glfwSetWindowMonitor(window, NULL, bounds.x, bounds.y, bounds.width, bounds.height, 0);
}

void akgl_set_clipboard(const char *text, size_t size) {
	char *terminated = calloc(size + 1, 1);
	if (terminated) {
		glfwSetClipboardString(NULL, size ? memcpy(terminated, text, size) : terminated);
	}
	free(terminated);
}

#ifdef _WIN32
// Sleep rounds up to 15.6 ms, which is most of a frame. Windows 10 has a finer
// timer, asked for by a flag that older headers lack.
void akgl_sleep(int64_t nanoseconds) {
	const DWORD highResolution = 2;
	HANDLE timer = CreateWaitableTimerExW(NULL, NULL, highResolution, TIMER_ALL_ACCESS);
	LARGE_INTEGER due = {.QuadPart = -nanoseconds / 100};
	if (timer && SetWaitableTimer(timer, &due, 0, NULL, NULL, FALSE)) {
		WaitForSingleObject(timer, INFINITE);
	} else {
		Sleep((DWORD)(nanoseconds / 1000000));
	}
	if (timer) {
		CloseHandle(timer);
	}
}
#else
void akgl_sleep(int64_t nanoseconds) {
	struct timespec remaining = {nanoseconds / 1000000000, nanoseconds % 1000000000};
	while (nanosleep(&remaining, &remaining) != 0 && errno == EINTR) {
	}
}
#endif
