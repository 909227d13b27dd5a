package main

import (
	"bytes"
	"context"
	"net"
	"net/http"
	"sync"
	"sync/atomic"

	"github.com/coder/websocket"
	"golang.org/x/sys/unix"
)

// client is a student's socket. It searches its messages and decodes none, to leave its core some room.
type client struct {
	*websocket.Conn
	tcp *net.TCPConn
}

func connect(url, greeting string) *client {
	c := &client{}
	transport := &http.Transport{DialContext: func(ctx context.Context, network, address string) (net.Conn, error) {
		conn, err := new(net.Dialer).DialContext(ctx, network, address)
		c.tcp, _ = conn.(*net.TCPConn)
		return conn, err
	}}
	conn, _, err := websocket.Dial(context.Background(), url, &websocket.DialOptions{HTTPClient: &http.Client{Transport: transport}}) //nolint:bodyclose // Dial owns it
	c.Conn = must(conn, err)
	c.SetReadLimit(-1)
	if greeting != "" {
		c.send(greeting)
	}
	return c
}

// A send that fails shows as an edit that is missed.
func (c *client) send(text string) {
	_ = c.Write(context.Background(), websocket.MessageText, []byte(text))
}

// Socket.IO's and Centrifuge's pings, and their answers.
var pongs = map[string]string{"2": "3", "{}": "{}"}

func (c *client) listen(hear func(message []byte)) {
	var message bytes.Buffer
	for {
		_, reader, err := c.Reader(context.Background())
		if err != nil {
			return
		}
		message.Reset()
		if _, err := message.ReadFrom(reader); err != nil {
			return
		}
		if message.Len() <= 2 && pongs[message.String()] != "" {
			c.send(pongs[message.String()])
		}
		hear(message.Bytes())
	}
}

// hangUp resets the connection, so that its port is free for the next run.
func (c *client) hangUp() {
	_ = c.tcp.SetLinger(0)
	c.CloseNow()
}

// traffic returns what has arrived at a client on average, by the kernel's count.
func traffic(clients []*client) (packets, payload float64) {
	for _, c := range clients {
		_ = must(c.tcp.SyscallConn()).Control(func(fd uintptr) { // one that was dropped counts as nothing
			info := must(unix.GetsockoptTCPInfo(int(fd), unix.IPPROTO_TCP, unix.TCP_INFO))
			packets, payload = packets+float64(info.Data_segs_in), payload+float64(info.Bytes_received)
		})
	}
	return packets / float64(len(clients)), payload / float64(len(clients))
}

// forEach calls work with 0 to count - 1, so many at once.
func forEach(count, atOnce int, work func(k int)) {
	var workers sync.WaitGroup
	var next atomic.Int64
	for range atOnce {
		workers.Go(func() {
			for k := int(next.Add(1)); k <= count; k = int(next.Add(1)) {
				work(k - 1)
			}
		})
	}
	workers.Wait()
}
