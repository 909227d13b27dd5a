package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/chalknet/chalknet/room"
)

// binary is the real program, built once for these tests.
var binary string

func TestMain(m *testing.M) {
	folder := must(os.MkdirTemp("", "chalknet"))
	binary = filepath.Join(folder, "chalknet")
	if output, err := exec.Command("go", "build", "-o", binary, ".").CombinedOutput(); err != nil {
		panic(string(output))
	}
	code := m.Run()
	_ = os.RemoveAll(folder)
	os.Exit(code)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func chalknet(t *testing.T, args ...string) (stdout, stderr string, err error) {
	t.Helper()
	var out, errOut strings.Builder
	command := exec.CommandContext(t.Context(), binary, args...)
	command.Stdout, command.Stderr = &out, &errOut
	err = command.Run()
	return out.String(), errOut.String(), err
}

// fails checks for the one line that every failure must give, and returns the output.
func fails(t *testing.T, cause string, args ...string) string {
	t.Helper()
	stdout, stderr, err := chalknet(t, args...)
	if _, exited := errors.AsType[*exec.ExitError](err); !exited || strings.Count(stderr, "\n") != 1 || !strings.Contains(stderr, cause) {
		t.Errorf("%v: %v with %q, want one line that says %q", args, err, stderr, cause)
	}
	return stdout
}

func writeFile(t *testing.T, content []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "scene.json")
	must(0, os.WriteFile(path, content, 0o600))
	return path
}

// process is a running server.
type process struct {
	*exec.Cmd
	t             *testing.T
	data, address string
	printed       string
}

func serve(t *testing.T) *process {
	t.Helper()
	p := &process{t: t, data: filepath.Join(t.TempDir(), "data"), address: "127.0.0.1:0"}
	p.start()
	t.Cleanup(p.kill)
	return p
}

func (p *process) start() {
	p.Cmd = exec.Command(binary, "--addr", p.address)
	p.Env, p.Stderr = append(os.Environ(), "CHALKNET_DATA="+p.data), p.t.Output()
	output := bufio.NewReader(must(p.StdoutPipe()))
	must(0, p.Start())
	p.printed = must(output.ReadString('\n')) + must(output.ReadString('\n'))
	p.address = regexp.MustCompile(`http://(\S+)`).FindStringSubmatch(p.printed)[1]
}

func (p *process) kill() {
	_ = p.Process.Kill()
	_ = p.Wait()
}

func (p *process) hostKey() string {
	return string(bytes.TrimSpace(must(os.ReadFile(filepath.Join(p.data, "host-key")))))
}

func (p *process) call(method, path, token, body string, answer any) {
	p.t.Helper()
	request := must(http.NewRequestWithContext(p.t.Context(), method, "http://"+p.address+path, strings.NewReader(body)))
	request.Header.Set("Authorization", "Bearer "+token)
	request.Close = true // a kept connection would not outlive a kill
	response, err := http.DefaultClient.Do(request)
	must(0, err)
	defer response.Body.Close()
	if text := must(io.ReadAll(response.Body)); response.StatusCode != http.StatusOK || json.Unmarshal(text, answer) != nil {
		p.t.Fatalf("%s %s: %s %s", method, path, response.Status, text)
	}
}

type class struct {
	server                      *process
	Code, TeacherToken, JoinURL string
}

func (p *process) room(scene string) class {
	c := class{server: p}
	p.call("POST", "/api/rooms", p.hostKey(), fmt.Sprintf(`{"scene":%q}`, scene), &c)
	return c
}

func (c class) send(command string) (answer room.Answer) {
	c.server.call("POST", "/api/rooms/"+c.Code+"/commands", c.TeacherToken, command, &answer)
	return answer
}

func (c class) state() (state room.State) {
	c.server.call("GET", "/api/rooms/"+c.Code+"/state", c.TeacherToken, "", &state)
	return state
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for ticks, deadline := time.Tick(10*time.Millisecond), time.Now().Add(90*time.Second); !holds(); <-ticks {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}
