// The GLFW calls that go-gl's wrappers make with an allocation or a panic, and
// the window system calls that GLFW lacks. GLFW itself is compiled into the glfw
// package; only declarations are here.

#include <stdint.h>
#include <string.h>

typedef struct GLFWwindow GLFWwindow;
typedef struct GLFWmonitor GLFWmonitor;

// GLFWgamepadstate, and whether the pad is attached and has a mapping.
typedef struct {
	struct {
		unsigned char buttons[15];
		float axes[6];
	} state;
	int mapped, attached;
} akgl_pad;

typedef struct {
	int x, y, width, height;
} akgl_rect;

const char *glfwGetKeyName(int key, int scancode);
const char *glfwGetJoystickName(int id);
const char *glfwGetJoystickGUID(int id);
const char *glfwGetClipboardString(GLFWwindow *window);
GLFWmonitor *glfwGetWindowMonitor(GLFWwindow *window);

// native.c, for every system.
void akgl_silence_errors(void);
const char *akgl_take_error(void);
akgl_pad akgl_read_pad(int id);
int akgl_get_max_refresh_rate(void);
akgl_rect akgl_get_bounds(GLFWwindow *window);
akgl_rect akgl_get_work_area(GLFWwindow *window);
void akgl_acquire_monitor(GLFWwindow *window);
void akgl_release_monitor(GLFWwindow *window, akgl_rect bounds);
void akgl_set_clipboard(const char *text, size_t size);
void akgl_sleep(int64_t nanoseconds);

// system_*.c, one for each window system.

// Prepares a new window. The IME starts disabled where it would hide key presses.
void akgl_init_window(GLFWwindow *window);
// Returns the system's own fullscreen state, which may lag behind a request.
int akgl_is_fullscreen(GLFWwindow *window);
void akgl_enter_fullscreen(GLFWwindow *window);
void akgl_leave_fullscreen(GLFWwindow *window, akgl_rect windowedBounds);
// caret is in framebuffer pixels.
void akgl_set_text_entry(GLFWwindow *window, int enabled, akgl_rect caret);
// Returns whether the user is logging off or the system is shutting down.
int akgl_is_session_ending(void);
