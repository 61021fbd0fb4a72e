// Preloaded into a test, this makes the named pipes in $FAKE_INPUT_DIR look to
// GLFW like gamepads in /dev/input. event0 is an Xbox 360 pad, and the others
// have a GUID that is in no database.

#define _GNU_SOURCE
#include <dirent.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <linux/input.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/stat.h>

#define REAL(name) ((__typeof__(name) *)dlsym(RTLD_NEXT, #name))
#define REDIRECT(path) redirect(path, (char[4096]){0})

static char padByDescriptor[1024]; // by descriptor, the last character of the pad's name

static const char *redirect(const char *path, char *buffer) {
	if (strncmp(path, "/dev/input", 10) != 0) {
		return path;
	}
	snprintf(buffer, 4096, "%s%s", getenv("FAKE_INPUT_DIR"), path + 10);
	return buffer;
}

DIR *opendir(const char *path) { return REAL(opendir)(REDIRECT(path)); }

int inotify_add_watch(int fd, const char *path, uint32_t mask) { return REAL(inotify_add_watch)(fd, REDIRECT(path), mask); }

int open(const char *path, int flags, ...) {
	va_list args;
	va_start(args, flags);
	int mode = va_arg(args, int);
	va_end(args);
	const char *actual = REDIRECT(path);
	int fd = REAL(open)(actual, flags, mode);
	if (fd >= 0 && fd < (int)sizeof padByDescriptor) {
		padByDescriptor[fd] = actual == path ? 0 : path[strlen(path) - 1];
	}
	return fd;
}

static int setBits(unsigned char *bits, const int *codes) {
	for (; *codes >= 0; codes++) {
		bits[*codes / 8] |= 1 << *codes % 8;
	}
	return 0;
}

int ioctl(int fd, unsigned long request, ...) {
	va_list args;
	va_start(args, request);
	void *arg = va_arg(args, void *);
	va_end(args);
	if (fd < 0 || fd >= (int)sizeof padByDescriptor || !padByDescriptor[fd] || _IOC_TYPE(request) != 'E') {
		return REAL(ioctl)(fd, request, arg);
	}
	switch (_IOC_NR(request)) {
	case _IOC_NR(EVIOCGBIT(0, 0)):
		return setBits(arg, (int[]){EV_KEY, EV_ABS, -1});
	case _IOC_NR(EVIOCGBIT(EV_KEY, 0)):
		return setBits(arg, (int[]){BTN_A, BTN_B, BTN_X, BTN_Y, BTN_TL, BTN_TR, BTN_SELECT, BTN_START, BTN_MODE, BTN_THUMBL, BTN_THUMBR, -1});
	case _IOC_NR(EVIOCGBIT(EV_ABS, 0)):
		return setBits(arg, (int[]){ABS_X, ABS_Y, ABS_Z, ABS_RX, ABS_RY, ABS_RZ, ABS_HAT0X, ABS_HAT0Y, -1});
	case _IOC_NR(EVIOCGID):
		*(struct input_id *)arg = padByDescriptor[fd] == '0' ? (struct input_id){BUS_USB, 0x045e, 0x028e, 0x0110} : (struct input_id){BUS_USB, 0xaaaa, 0xbbbb, 1};
		return 0;
	case _IOC_NR(EVIOCGNAME(0)):
		strcpy(arg, "Test pad");
		return 0;
	case _IOC_NR(EVIOCGABS(ABS_Z)):
	case _IOC_NR(EVIOCGABS(ABS_RZ)):
		*(struct input_absinfo *)arg = (struct input_absinfo){.maximum = 255};
		return 0;
	default:
		*(struct input_absinfo *)arg = (struct input_absinfo){.minimum = -1000, .maximum = 1000};
		return 0;
	}
}
