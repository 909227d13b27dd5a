package main

import (
	"bufio"
	"bytes"
	"flag"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/chalknet/chalknet/cmd/internal/swarm"
)

var hallSize = flag.Int("hall", 2000, "how many students connect under a memory cap")

func (p *process) limit(resource int, most uint64) {
	must(0, unix.Prlimit(p.Process.Pid, resource, &unix.Rlimit{Cur: most, Max: unix.RLIM_INFINITY}, nil))
}

func TestOnAFullDiskEditsAreRefusedWholeAndWorkResumes(t *testing.T) {
	p := serve(t)
	c := p.room("xor")
	c.order(`"type":"step"`)
	before := c.state()
	// The next write gets part of the way.
	p.limit(unix.RLIMIT_FSIZE, uint64(must(os.Stat(filepath.Join(p.data, databaseName+"-wal"))).Size())+5000)
	const load = `{"type":"load","scene":"spiral","id":"load"}`
	send := func() (int, []byte) {
		return p.fetch("POST", "/api/rooms/"+c.Code+"/commands", c.TeacherToken, strings.NewReader(load))
	}
	if _, answer := send(); !bytes.Contains(answer, []byte("disk may be full")) || !reflect.DeepEqual(c.state(), before) {
		t.Errorf("got %s, and a room of %d points", answer, len(c.state().Points))
	}

	p.limit(unix.RLIMIT_FSIZE, unix.RLIM_INFINITY)
	eventually(t, "the same command is taken", func() bool {
		status, _ := send()
		return status == http.StatusOK
	})
	after := c.state()
	p.kill()
	p.start()
	if len(after.Points) <= len(before.Points) || !reflect.DeepEqual(c.state(), after) {
		t.Errorf("the room had %d points, and has %d after a restart", len(after.Points), len(c.state().Points))
	}
}

func TestAHallFromOneAddressAndOversizedInputFitUnderAMemoryCap(t *testing.T) {
	slow(t)
	p := serve(t)
	p.limit(unix.RLIMIT_DATA, 512<<20+uint64(*hallSize)*80<<10)
	c := p.room("xor")
	students := must(swarm.Start(t.Context(), swarm.Options{JoinURL: c.JoinURL, Students: *hallSize}))
	eventually(t, "all are in", func() bool { return c.state().Heads == *hallSize })

	room, huge := "/api/rooms/"+c.Code, bytes.Repeat([]byte(" "), 12<<20)
	for route, token := range map[string]string{
		"POST /api/rooms": p.hostKey(), "POST /api/lessons": p.hostKey(), "POST " + room + "/join": "", "POST " + room + "/commands": c.join(),
		"PUT " + room + "/lesson": c.TeacherToken, "POST " + room + "/tables": c.TeacherToken,
	} {
		method, path, _ := strings.Cut(route, " ")
		if status, answer := p.offer(method, path, token, huge); status != http.StatusRequestEntityTooLarge {
			t.Errorf("%s got %d %s", route, status, answer)
		}
	}
	last := c.order(`"type":"train","epochs":20`).Seq
	eventually(t, "all see the training", func() bool { return students.Status().LowestSeq > last })
	t.Logf("%d students in %.0f MB", *hallSize, p.metric("process_resident_memory_bytes")/1e6)
	must(0, students.Stop())
}

// offer reads the answer while it sends, since a server that refuses a body need not take all of it.
func (p *process) offer(method, path, token string, body []byte) (status int, answer []byte) {
	conn := must(new(net.Dialer).DialContext(p.t.Context(), "tcp", p.address))
	defer conn.Close()
	must(0, conn.SetDeadline(time.Now().Add(patience)))
	request := must(http.NewRequestWithContext(p.t.Context(), method, "http://"+p.address+path, bytes.NewReader(body)))
	request.Header.Set("Authorization", "Bearer "+token)
	go func() { _ = request.Write(conn) }()
	response, err := http.ReadResponse(bufio.NewReader(conn), request)
	must(0, err)
	defer response.Body.Close()
	return response.StatusCode, must(io.ReadAll(response.Body))
}
