//go:build unix

package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/png"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/nats-io/nats.go"

	"github.com/chalknet/chalknet/room/jetstream/localnats"
)

// shell runs examples in a folder of its own, with loopback in place of their addresses.
type shell struct {
	t      *testing.T
	folder string
	swaps  []string
	env    []string
}

func newShell(t *testing.T) *shell {
	t.Helper()
	folder := t.TempDir()
	path := strings.Join([]string{filepath.Dir(binary), folder, os.Getenv("PATH")}, ":")
	return &shell{
		t: t, folder: folder, env: append(os.Environ(), "PATH="+path, "XDG_CONFIG_HOME="+folder, "CHALKNET_ADDR=127.0.0.1:0"),
		swaps: []string{"https://example.edu", "http://127.0.0.1", "/var/lib", folder, "/usr/local/bin/", ""},
	}
}

func (s *shell) local(text string) string { return strings.NewReplacer(s.swaps...).Replace(text) }

func (s *shell) command(ctx context.Context, script string) *exec.Cmd {
	command := programUntil(ctx, "sh", "-e", "-c", s.local(script))
	command.Dir, command.Env = s.folder, s.env
	return command
}

func (s *shell) run(script string) {
	s.t.Helper()
	if output, err := s.command(within(s.t, patience), script).CombinedOutput(); err != nil {
		s.t.Fatalf("%s: %s", script, output)
	}
}

// serve runs a script whose last command is the server.
func (s *shell) serve(script string) *process {
	p := &process{t: s.t, data: filepath.Join(s.folder, "chalknet")}
	p.launch(s.command(s.t.Context(), regexp.MustCompile(`(?m)^\S*chalknet --`).ReplaceAllString(script, "exec $0")))
	s.t.Cleanup(p.kill)
	return p
}

func TestTheServiceInTheHostingPageStartsAndStops(t *testing.T) {
	sh := newShell(t)
	sh.swaps = append(sh.swaps, ":8080", ":0")
	p := sh.serve(regexp.MustCompile(`(?s)ExecStart=(.*?[^\\])\n`).FindStringSubmatch(example("hosting.md", "ini", "ExecStart"))[1])
	if c := p.room("xor"); !strings.HasPrefix(c.JoinURL, "http://127.0.0.1/chalknet/") {
		t.Errorf("students are sent to %s", c.JoinURL)
	}
	p.stop()
}

// startDocumentedNATS starts three servers with nothing stored.
func (s *shell) startDocumentedNATS() (stop func()) {
	var servers localnats.Cluster
	for k := 1; k <= 3; k++ {
		own := strings.NewReplacer("nats-1", fmt.Sprint("nats-", k), "listen: 10.0.0.1", fmt.Sprint("listen: 10.0.0.", k), "/var/lib/nats", s.t.TempDir())
		server, err := localnats.StartWith(filepath.Join(s.t.TempDir(), "nats"), s.local(own.Replace(example("cluster.md", "conf", "jetstream"))))
		must(0, err)
		s.t.Cleanup(server.Kill)
		servers = append(servers, server)
	}
	must(0, servers.AwaitHealth(s.t.Context()))
	return servers.Kill
}

func TestTheClusterPageWorksFromDeployToRestore(t *testing.T) {
	slow(t)
	t.Parallel()
	sh, single := newShell(t), serve(t)
	// It has a module of its own, to keep its many needs out of Chalknet's.
	must(0, os.Symlink(string(bytes.TrimSpace(must(programUntil(within(t, buildPatience), "go", "-C", "testdata/natscli", "tool", "-n", "nats").Output()))), filepath.Join(sh.folder, "nats")))
	sh.env, sh.swaps = append(sh.env, "CHALKNET_DATA="+single.data), append(sh.swaps, "=KEY", "='"+clusterKey+"'", "10.0.0.0", "127.0.0.0")
	for k := 1; k <= 3; k++ {
		host, address := fmt.Sprint("10.0.0.", k), localnats.FreeAddress()
		sh.swaps = append(sh.swaps, host+":6222", localnats.FreeAddress(), host+":4222", address, host, address)
	}
	startNode := func() *process {
		node := sh.serve(example("cluster.md", "sh", "CHALKNET_NATS"))
		node.key = clusterKey
		return node
	}
	old := single.room("blobs")
	var item struct{ ReplayKey string }
	single.call("GET", "/api/rooms/"+old.Code+"/replay", old.TeacherToken, "", &item)

	stopNATS := sh.startDocumentedNATS()
	if stranger, err := nats.Connect(sh.local("nats://10.0.0.1")); !errors.Is(err, nats.ErrAuthorization) {
		stranger.Close()
		t.Errorf("with no password, NATS answers %v", err)
	}
	node := startNode()
	sh.run(example("cluster.md", "sh", "chalknet import"))
	c := node.room("xor")
	c.order(`"type":"step"`)
	var lesson, picture struct{ ID, Name string }
	var drawn bytes.Buffer
	must(0, png.Encode(&drawn, image.NewGray(image.Rect(0, 0, 8, 8))))
	node.call("POST", "/api/lessons/matrices/copies", clusterKey, "", &lesson)
	node.call("POST", "/api/lessons/"+lesson.ID+"/pictures", clusterKey, drawn.String(), &picture)
	sh.run(example("cluster.md", "sh", "backup stream"))
	node.stop()
	stopNATS()

	sh.startDocumentedNATS()
	sh.run(example("cluster.md", "sh", "restore stream"))
	node = startNode()
	if state := c.at(node).state(); state.Epoch != 1 || state.Total != 24 {
		t.Errorf("the restored room is %+v", state)
	}
	if status, file := node.fetch("GET", "/api/pictures/"+picture.Name, "", nil); status != http.StatusOK {
		t.Errorf("the restored picture is %d %.200s", status, file)
	}
	if status, file := node.fetch("GET", "/api/recordings/"+item.ReplayKey, "", nil); status != http.StatusOK || !bytes.Contains(file, []byte("Two blobs")) {
		t.Errorf("the imported recording is %d %.200s", status, file)
	}
}
