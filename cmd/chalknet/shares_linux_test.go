package main

import (
	"bufio"
	"bytes"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

// largeRoom returns an ended class whose recording has about so many megabytes, and a student who was removed.
func (p *process) largeRoom(megabytes int) (c class, item struct{ ID, ReplayKey string }) {
	c = p.room("xor")
	c.as(c.join()).order(`"type":"addPoint","x1":0.987654321,"x2":0,"y":1`)
	for seed := range 5 * megabytes {
		c.order(fmt.Sprintf(`"type":"generate","shape":"spiral","count":5000,"noise":0.2,"seed":%d`, seed))
	}
	c.order(`"type":"removeStudent","author":3`)
	c.order(`"type":"end"`)
	var list struct {
		Items []struct{ ID, ReplayKey string }
	}
	p.call("GET", "/api/library", p.hostKey(), "", &list)
	return c, list.Items[0]
}

// startUnreadDownload gives the kernel little room for the answer, so that the server has to hold it.
func (p *process) startUnreadDownload(path string) {
	dialer := net.Dialer{Control: func(_, _ string, socket syscall.RawConn) error {
		return socket.Control(func(fd uintptr) {
			must(0, unix.SetsockoptInt(int(fd), unix.SOL_SOCKET, unix.SO_RCVBUF, 4096))
			must(0, unix.SetsockoptInt(int(fd), unix.IPPROTO_TCP, unix.TCP_MAXSEG, 1000))
		})
	}}
	conn := must(dialer.DialContext(p.t.Context(), "tcp", p.address))
	p.t.Cleanup(func() { conn.Close() })
	must(fmt.Fprintf(conn, "GET %s HTTP/1.1\r\nHost: a\r\nAccept-Encoding: gzip\r\n\r\n", path))
	must(0, conn.SetDeadline(time.Now().Add(patience)))
	must(bufio.NewReader(conn).ReadString('\n'))
}

func TestAClassDownloadsOneReplayBesideUnreadDownloadsInLittleMemory(t *testing.T) {
	slow(t)
	p := serve(t)
	_, item := p.largeRoom(1)
	path := "/api/recordings/" + item.ReplayKey
	_, want := p.fetch("GET", path, "", nil)
	if bytes.Contains(want, []byte("0.987654321")) || len(want) < 500_000 {
		t.Fatalf("the recording has %d bytes, or the removed student's point", len(want))
	}
	for range 500 {
		p.startUnreadDownload(path)
	}
	if heap := p.metric("go_memstats_heap_inuse_bytes"); heap > 200e6 {
		t.Errorf("500 unread downloads take %.0f MB", heap/1e6)
	}
	var class sync.WaitGroup
	for range 300 {
		class.Go(func() {
			if status, got := p.fetch("GET", path, "", nil); status != http.StatusOK || !bytes.Equal(got, want) {
				t.Errorf("got %d with %d bytes of %d", status, len(got), len(want))
			}
		})
	}
	class.Wait()
}

func TestAServerStartsThoughItCannotFinishADeletion(t *testing.T) {
	slow(t)
	needs(t, "prlimit")
	p := serve(t)
	kept := p.room("xor")
	_, item := p.largeRoom(1)
	p.stop()
	p.start()
	// The log can be written, but not the part of the database that holds the recording.
	const largestFile = 400_000
	p.limit(unix.RLIMIT_FSIZE, largestFile)
	p.call("DELETE", "/api/library/"+item.ID, p.hostKey(), "", new(any))
	p.kill()

	p.launch(exec.Command("prlimit", fmt.Sprint("--fsize=", largestFile, ":unlimited"), binary, "--addr", p.address, "--data", p.data))
	if _, list := p.fetch("GET", "/api/library", p.hostKey(), nil); strings.Contains(string(list), item.ID) || kept.state().Total != 24 {
		t.Errorf("the list is %s", list)
	}
	p.limit(unix.RLIMIT_FSIZE, unix.RLIM_INFINITY)
	eventually(t, "the file has shrunk", func() bool { return must(os.Stat(filepath.Join(p.data, databaseName))).Size() < 200_000 })
}
