package main

import (
	"bufio"
	"context"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/sys/unix"
)

// openTerminal returns what a person would read, and the device that a program writes to.
func openTerminal(t *testing.T) (screen, device *os.File) {
	t.Helper()
	screen = must(os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0))
	t.Cleanup(func() { screen.Close() })
	must(0, unix.IoctlSetPointerInt(int(screen.Fd()), unix.TIOCSPTLCK, 0))
	return screen, must(os.OpenFile(fmt.Sprint("/dev/pts/", must(unix.IoctlGetInt(int(screen.Fd()), unix.TIOCGPTN))), os.O_RDWR|unix.O_NOCTTY, 0))
}

func TestATerminalAlwaysShowsALinkThatWorksAndNeverTheHostKey(t *testing.T) {
	screen, device := openTerminal(t)
	p := &process{t: t, data: t.TempDir()}
	p.Cmd = programUntil(within(t, patience), binary, "--addr", "127.0.0.1:0", "--data", p.data, "--no-open")
	p.Stdout = device
	must(0, p.Start())
	t.Cleanup(p.kill)
	device.Close() // so that reading ends with the server

	lines, used := bufio.NewScanner(screen), 0
	for used < 2 && lines.Scan() {
		if strings.Contains(lines.Text(), p.hostKey()) {
			t.Errorf("printed %s", lines.Text())
		}
		if address, ticket, isLink := strings.Cut(strings.TrimSpace(lines.Text()), "/#ticket="); isLink {
			var answer struct{ Key string }
			p.address = strings.TrimPrefix(address, "http://")
			if p.call("POST", "/api/host-key", ticket, "", &answer); answer.Key == p.hostKey() {
				used++
			}
		}
	}
	if used < 2 {
		t.Errorf("%d links gave the host key", used)
	}
}

func TestTheDocumentedNginxLogsNoReplayKey(t *testing.T) {
	needs(t, "nginx")
	p, folder := serve(t), t.TempDir()
	var item struct{ ReplayKey string }
	c := p.room("xor")
	p.call("GET", "/api/rooms/"+c.Code+"/replay", c.TeacherToken, "", &item)

	socket, log, config := filepath.Join(folder, "s"), filepath.Join(folder, "log"), filepath.Join(folder, "nginx.conf")
	temporary := ""
	for _, kind := range []string{"client_body", "proxy", "fastcgi", "uwsgi", "scgi"} {
		temporary += fmt.Sprintf("%s_temp_path %s; ", kind, folder)
	}
	must(0, os.WriteFile(config, fmt.Appendf(nil, "daemon off; master_process off; pid %s/pid; error_log %s; events {} http { access_log %[2]s; %s server { listen unix:%s; %s } }",
		folder, log, temporary, socket, strings.Replace(example("hosting.md", "nginx", "location"), "127.0.0.1:8080", p.address, 1)), 0o600))
	nginx := exec.Command("nginx", "-e", log, "-c", config)
	must(0, nginx.Start())
	t.Cleanup((&process{Cmd: nginx}).kill)
	client := http.Client{Timeout: patience, Transport: &http.Transport{DisableKeepAlives: true, DialContext: func(ctx context.Context, _, _ string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, "unix", socket)
	}}}
	answers := func(path string, status int) {
		eventually(t, fmt.Sprint("nginx answers ", status), func() bool {
			response, err := client.Get("http://localhost" + path)
			return err == nil && response.Body.Close() == nil && response.StatusCode == status
		})
	}
	answers("/chalknet/api/recordings/"+item.ReplayKey, http.StatusOK)
	p.kill() // an error names its request too
	answers("/chalknet/api/recordings/"+item.ReplayKey, http.StatusBadGateway)
	answers("/elsewhere", http.StatusNotFound)
	eventually(t, "the last request is logged", func() bool { return strings.Contains(string(must(os.ReadFile(log))), "/elsewhere") })
	if text := string(must(os.ReadFile(log))); strings.Contains(text, item.ReplayKey) {
		t.Errorf("nginx logged %s", text)
	}
}
