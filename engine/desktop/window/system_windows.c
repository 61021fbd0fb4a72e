#include "native.h"

#include <windows.h>

#include <imm.h>

HWND glfwGetWin32Window(GLFWwindow *window);

static WNDPROC glfwWindowProc;
static volatile LONG sessionEnding;
static int imeEnabled;
static akgl_rect imeCaret;

// GLFW makes a fullscreen window topmost, which keeps it above the window that
// Alt+Tab activates. The task bar yields to a foreground window that covers the
// monitor without that style.
static void clearTopmost(HWND handle) {
	if (GetWindowLongW(handle, GWL_EXSTYLE) & WS_EX_TOPMOST) {
		SetWindowPos(handle, HWND_NOTOPMOST, 0, 0, 0, 0, SWP_NOMOVE | SWP_NOSIZE | SWP_NOACTIVATE);
	}
}

static void positionIME(HWND handle) {
	HIMC context = ImmGetContext(handle);
	if (!context) {
		return;
	}
	POINT origin = {imeCaret.x, imeCaret.y};
	RECT caret = {origin.x, origin.y, origin.x + imeCaret.width, origin.y + imeCaret.height};
	ImmSetCompositionWindow(context, &(COMPOSITIONFORM){CFS_POINT, origin});
	ImmSetCandidateWindow(context, &(CANDIDATEFORM){0, CFS_EXCLUDE, origin, caret});
	ImmReleaseContext(handle, context);
}

static LRESULT CALLBACK handleGameMessage(HWND handle, UINT message, WPARAM wParam, LPARAM lParam) {
	if (message == WM_ENDSESSION && wParam) {
		InterlockedExchange(&sessionEnding, 1);
	} else if (message == WM_IME_STARTCOMPOSITION) {
		positionIME(handle);
	}
	LRESULT result = CallWindowProcW(glfwWindowProc, handle, message, wParam, lParam);
	if (message == WM_SIZE) {
		clearTopmost(handle); // GLFW sets it again when it restores a minimized window.
	}
	return result;
}

// Windows terminates the process once every top-level window has returned from
// WM_ENDSESSION. The game's window must return for frames to continue, so a
// hidden window on another thread delays termination while the game closes.
static LRESULT CALLBACK handleSessionMessage(HWND handle, UINT message, WPARAM wParam, LPARAM lParam) {
	const DWORD exitTimeoutMilliseconds = 20000;
	if (message == WM_ENDSESSION && wParam) {
		InterlockedExchange(&sessionEnding, 1);
		ShutdownBlockReasonCreate(handle, L"Saving the game");
		Sleep(exitTimeoutMilliseconds); // The process normally exits first.
	}
	return DefWindowProcW(handle, message, wParam, lParam);
}

static DWORD WINAPI runSessionWindow(void *createdEvent) {
	WNDCLASSW class = {.lpfnWndProc = handleSessionMessage, .hInstance = GetModuleHandleW(NULL), .lpszClassName = L"akgl session"};
	RegisterClassW(&class);
	CreateWindowExW(WS_EX_TOOLWINDOW, class.lpszClassName, L"", WS_POPUP, 0, 0, 0, 0, NULL, NULL, class.hInstance, NULL);
	SetEvent(createdEvent);
	for (MSG message; GetMessageW(&message, NULL, 0, 0) > 0;) {
		DispatchMessageW(&message);
	}
	return 0;
}

// The session window lasts until the process exits, since a game may still save
// after its own window has closed.
static void startSessionWindow(void) {
	static HANDLE thread;
	if (thread) {
		return;
	}
	HANDLE createdEvent = CreateEventW(NULL, TRUE, FALSE, NULL);
	if (createdEvent && (thread = CreateThread(NULL, 0, runSessionWindow, createdEvent, 0, NULL))) {
		WaitForSingleObject(createdEvent, INFINITE);
	}
	CloseHandle(createdEvent);
}

// GLFW unloads the gamepad libraries when it terminates, but Wine's still have
// threads running, which would then fault.
static void pinGamepadLibraries(void) {
	HMODULE module;
	GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_PIN, L"xinput1_4.dll", &module);
	GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_PIN, L"dinput8.dll", &module);
}

void akgl_init_window(GLFWwindow *window) {
	pinGamepadLibraries();
	HWND handle = glfwGetWin32Window(window);
	glfwWindowProc = (WNDPROC)SetWindowLongPtrW(handle, GWLP_WNDPROC, (LONG_PTR)handleGameMessage);
	InterlockedExchange(&sessionEnding, 0);
	imeEnabled = 0;
	ImmAssociateContextEx(handle, NULL, 0);
	startSessionWindow();
}

void akgl_set_text_entry(GLFWwindow *window, int enabled, akgl_rect caret) {
	HWND handle = glfwGetWin32Window(window);
	if (enabled && !imeEnabled) {
		ImmAssociateContextEx(handle, NULL, IACE_DEFAULT);
	} else if (!enabled && imeEnabled) {
		HIMC context = ImmGetContext(handle);
		ImmNotifyIME(context, NI_COMPOSITIONSTR, CPS_CANCEL, 0);
		ImmReleaseContext(handle, context);
		ImmAssociateContextEx(handle, NULL, 0);
	}
	imeEnabled = enabled;
	imeCaret = caret;
	if (enabled) {
		positionIME(handle);
	}
}

int akgl_is_fullscreen(GLFWwindow *window) { return glfwGetWindowMonitor(window) != NULL; }

void akgl_enter_fullscreen(GLFWwindow *window) {
	akgl_acquire_monitor(window);
	clearTopmost(glfwGetWin32Window(window));
}

void akgl_leave_fullscreen(GLFWwindow *window, akgl_rect windowedBounds) { akgl_release_monitor(window, windowedBounds); }

int akgl_is_session_ending(void) { return sessionEnding; }
