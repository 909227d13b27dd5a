package main

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/google/uuid"

	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/protocol"
)

// binary is the real program, built once for these tests.
var binary string

func TestMain(m *testing.M) {
	folder := must(os.MkdirTemp("", "chalknet"))
	binary = filepath.Join(folder, "chalknet")
	ctx, cancel := context.WithTimeout(context.Background(), buildPatience)
	if output, err := programUntil(ctx, "go", "build", "-o", binary, ".").CombinedOutput(); err != nil {
		panic(fmt.Sprintf("%v: %s", err, output))
	}
	cancel()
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
	command := programUntil(within(t, patience), binary, args...)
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
	installed     string // a program to run from its own folder, in place of binary
	key           string // the host key, if a flag sets it
	flags         []string
	printed       string
	log           bytes.Buffer // to be read only once it has stopped
}

func serve(t *testing.T, flags ...string) *process {
	t.Helper()
	return serveFrom(t, filepath.Join(t.TempDir(), "data"), flags...)
}

func serveFrom(t *testing.T, data string, flags ...string) *process {
	t.Helper()
	p := &process{t: t, data: data, address: "127.0.0.1:0", flags: flags}
	p.start()
	t.Cleanup(p.kill)
	return p
}

func (p *process) start() {
	command := exec.Command(cmp.Or(p.installed, binary), append([]string{"--addr", p.address}, p.flags...)...)
	command.Dir, command.Env = filepath.Dir(command.Path), append(os.Environ(), "CHALKNET_DATA="+p.data)
	p.launch(command)
}

func (p *process) launch(command *exec.Cmd) {
	p.Cmd, command.Stderr = command, io.MultiWriter(p.t.Output(), &p.log)
	output := bufio.NewReader(must(p.StdoutPipe()))
	must(0, p.Start())
	defer time.AfterFunc(patience, func() { _ = command.Process.Kill() }).Stop() // which ends the reading
	p.printed = ""
	for range 2 {
		line, err := output.ReadString('\n')
		if p.printed += line; err != nil {
			p.t.Fatalf("the server ended, or did not start within %v, having printed %q", patience, p.printed)
		}
	}
	p.address = regexp.MustCompile(`https?://(\S+)`).FindStringSubmatch(p.printed)[1]
}

func (p *process) kill() {
	_ = p.Process.Kill()
	_ = p.Wait()
}

func (p *process) stop() {
	must(0, p.Process.Signal(syscall.SIGTERM))
	if err := awaitExit(p.t, p.Cmd, patience); err != nil {
		p.t.Fatalf("the server did not stop cleanly: %v", err)
	}
}

func (p *process) hostKey() string {
	if p.key != "" {
		return p.key
	}
	return string(bytes.TrimSpace(must(os.ReadFile(filepath.Join(p.data, "host-key")))))
}

// ask returns a response, whose body the test closes when it ends.
func (p *process) ask(method, path, token string, body io.Reader) *http.Response {
	request := must(http.NewRequestWithContext(within(p.t, patience), method, "http://"+p.address+path, body))
	request.Header.Set("Authorization", "Bearer "+token)
	request.Close = true // a kept connection would not outlive a kill
	response, err := http.DefaultClient.Do(request)
	must(0, err)
	p.t.Cleanup(func() { response.Body.Close() })
	return response
}

func (p *process) fetch(method, path, token string, body io.Reader) (status int, text []byte) {
	response := p.ask(method, path, token, body)
	defer response.Body.Close()
	return response.StatusCode, must(io.ReadAll(response.Body))
}

func (p *process) call(method, path, token, body string, answer any) {
	p.t.Helper()
	if status, text := p.fetch(method, path, token, strings.NewReader(body)); status != http.StatusOK || json.Unmarshal(text, answer) != nil {
		p.t.Fatalf("%s %s: %d %s", method, path, status, text)
	}
}

// dial opens a socket, and sends it any messages.
func (p *process) dial(path string, messages ...string) *websocket.Conn {
	ctx := within(p.t, patience)
	conn, _, err := websocket.Dial(ctx, "ws://"+p.address+path, nil) //nolint:bodyclose // Dial owns it
	must(0, err)
	p.t.Cleanup(func() { conn.CloseNow() })
	for _, message := range messages {
		must(0, conn.Write(ctx, websocket.MessageText, []byte(message)))
	}
	return conn
}

func (p *process) metric(name string) float64 {
	_, text := p.fetch("GET", "/metrics", p.hostKey(), nil)
	_, rest, _ := strings.Cut(string(text), "\n"+name+" ")
	value, _, _ := strings.Cut(rest, "\n")
	return must(strconv.ParseFloat(value, 64))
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

func (c class) send(command string) (answer protocol.Answer) {
	c.server.call("POST", "/api/rooms/"+c.Code+"/commands", c.TeacherToken, command, &answer)
	return answer
}

// order sends a command such as `"type":"play"`, which must be accepted.
func (c class) order(fields string) protocol.Answer {
	return c.send(fmt.Sprintf(`{"id":%q,%s}`, uuid.New(), fields))
}

// try is order for a command that may be refused.
func (c class) try(fields string) (status int, text []byte) {
	return c.server.fetch("POST", "/api/rooms/"+c.Code+"/commands", c.TeacherToken, strings.NewReader(fmt.Sprintf(`{"id":%q,%s}`, uuid.New(), fields)))
}

func (c class) join() string {
	var pass room.Pass
	c.server.call("POST", "/api/rooms/"+c.Code+"/join", "", "", &pass)
	return pass.Token
}

func (c class) dial(messages ...string) *websocket.Conn {
	return c.server.dial("/api/rooms/"+c.Code+"/ws", messages...)
}

func (c class) state() (state protocol.State) {
	c.server.call("GET", "/api/rooms/"+c.Code+"/state", c.TeacherToken, "", &state)
	return state
}
