// Package harness runs the real binary and a real browser on loopback, for tests and benchmarks.
package harness

import (
	"bufio"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

// Root is the project's folder.
var Root = func() string {
	out, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}").Output()
	if err != nil {
		panic(err)
	}
	return strings.TrimSpace(string(out))
}()

var scratch string

// Main runs a package's tests, and then removes the binary and closes the browser that they shared.
func Main(m *testing.M) {
	var err error
	if scratch, err = os.MkdirTemp("", "zigzag-e2e"); err != nil {
		panic(err)
	}
	status := m.Run()
	closeBrowser()
	if err := os.RemoveAll(scratch); err != nil {
		fmt.Fprintln(os.Stderr, err)
	}
	os.Exit(status)
}

var build = sync.OnceValues(func() (string, error) {
	binary := filepath.Join(scratch, "zigzag")
	command := exec.Command("go", "build", "-o", binary, ".")
	command.Dir = Root
	if out, err := command.CombinedOutput(); err != nil {
		return "", errors.Join(err, errors.New(string(out)))
	}
	return binary, nil
})

// Binary builds Zigzag as it stands, once.
func Binary(t testing.TB) string {
	t.Helper()
	binary, err := build()
	if err != nil {
		t.Fatal(err)
	}
	return binary
}

// Server is a running Zigzag, which ends with its test.
type Server struct {
	// URL has no final slash.
	URL string
	// Command is the running process.
	Command *exec.Cmd

	t      testing.TB
	binary string
	args   []string
	log    string
}

// Serve starts Zigzag on a free port, in an empty folder. With the flag -site, the Server is an
// exported site, and has only a URL.
func Serve(t testing.TB, args ...string) *Server {
	t.Helper()
	if *onSite {
		return &Server{URL: Listen(t, FileServer(t, SiteFolder(t, args...), "")), t: t}
	}
	return ServeBinary(t, Binary(t), args...)
}

// ServeBinary is Serve for another build.
func ServeBinary(t testing.TB, binary string, args ...string) *Server {
	t.Helper()
	s := &Server{URL: "http://127.0.0.1:0", t: t, binary: binary, args: args, log: filepath.Join(t.TempDir(), "log")}
	s.Start()
	t.Cleanup(func() {
		s.Kill()
		if log := s.Log(); strings.Contains(log, "level=ERROR") || strings.Contains(log, "panic") {
			t.Errorf("the server logged:\n%s", log)
		}
	})
	return s
}

// Addr is the server's host and port.
func (s *Server) Addr() string { return strings.TrimPrefix(s.URL, "http://") }

// Start starts a killed server again, on the same port.
func (s *Server) Start() {
	s.t.Helper()
	log, err := os.OpenFile(s.log, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		s.t.Fatal(err)
	}
	defer log.Close() //nolint:errcheck // the process has its own copy
	s.Command = exec.Command(s.binary, append([]string{"-addr", s.Addr()}, s.args...)...)
	s.Command.Dir, s.Command.Stderr = filepath.Dir(s.log), log
	out, err := s.Command.StdoutPipe()
	if err == nil {
		err = s.Command.Start()
	}
	if err != nil {
		s.t.Fatal(err)
	}
	line, _ := bufio.NewReader(out).ReadString('\n')
	_, address, found := strings.Cut(line, "http://")
	if !found {
		s.t.Fatalf("the server printed %q and logged %q", line, s.Log())
	}
	s.URL = "http://" + strings.TrimRight(address, "/\n")
}

// Kill ends the server with no warning.
func (s *Server) Kill() {
	if s.Command == nil {
		s.t.Fatal(needsServer)
	}
	_ = s.Command.Process.Kill()
	_ = s.Command.Wait()
}

// Log returns what the server has written to standard error.
func (s *Server) Log() string {
	log, _ := os.ReadFile(s.log)
	return string(log)
}

// FreeAddr returns a loopback address on which nothing listens.
func FreeAddr(t testing.TB) string {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close() //nolint:errcheck // only its port was wanted
	return listener.Addr().String()
}
