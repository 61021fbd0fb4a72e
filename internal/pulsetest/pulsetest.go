// Package pulsetest gives a test a private PulseAudio server, or none at all, in
// place of the machine's own sound system.
package pulsetest

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

// MonitorSource is the source from which to record what the server plays.
const MonitorSource = "test.monitor"

// Isolate leaves this process and its children with no sound device until the
// test ends. It returns the socket at which they now look for a server.
func Isolate(t *testing.T) (socket string) {
	directory := t.TempDir()
	socket = filepath.Join(directory, "socket")
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR"} {
		t.Setenv(name, directory)
	}
	t.Setenv("PULSE_SERVER", "unix:"+socket)
	t.Setenv("DBUS_SESSION_BUS_ADDRESS", "unix:path="+filepath.Join(directory, "none"))
	t.Setenv("ALSA_CONFIG_PATH", os.DevNull)
	return socket
}

// Start is [Isolate] with a server, which runs until kill or the end of the test.
func Start(t *testing.T) (kill func()) {
	t.Helper()
	return StartAt(t, Isolate(t))
}

// StartAt starts a server at the socket that [Isolate] returned.
func StartAt(t *testing.T, socket string) (kill func()) {
	t.Helper()
	kill = StartProcess(t, exec.Command("pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no",
		"-L", "module-null-sink sink_name=test rate=44100 norewinds=1",
		"-L", "module-native-protocol-unix auth-anonymous=1 socket="+socket))
	for deadline := time.Now().Add(20 * time.Second); exec.Command("pactl", "info").Run() != nil; time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("the sound server did not start, or pactl is missing; make test installs both")
		}
	}
	return kill
}

// StartProcess runs a command until kill or the end of the test.
func StartProcess(t *testing.T, command *exec.Cmd) (kill func()) {
	t.Helper()
	if err := command.Start(); err != nil {
		t.Fatalf("%v; make test installs it", err)
	}
	kill = func() {
		_ = command.Process.Kill() // It may have exited already.
		_ = command.Wait()
	}
	t.Cleanup(kill)
	return kill
}
