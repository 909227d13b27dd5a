package main

import (
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"math"
	"net"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/centrifugal/centrifuge"
	"github.com/coder/websocket"
)

// frame is as long as Chalknet's update for 17 weights.
var frame = []byte(`{"seq":1000,"t":100000,"frames":["` + strings.Repeat("A", 120) + `"]}`)

func every(period time.Duration, work func()) {
	for range time.Tick(period) {
		work()
	}
}

func listenAndServe(server *http.Server) {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	fmt.Println(listener.Addr())
	panic(server.Serve(listener))
}

// serveCentrifuge is tuned if it is given a time to gather messages for.
func serveCentrifuge(pulse time.Duration) {
	tuned := pulse > 0
	node := must(centrifuge.New(centrifuge.Config{}))
	node.OnConnecting(func(ctx context.Context, _ centrifuge.ConnectEvent) (centrifuge.ConnectReply, error) {
		student, _ := centrifuge.GetCredentials(ctx)
		reply := centrifuge.ConnectReply{Subscriptions: map[string]centrifuge.SubscribeOptions{string(student.Info): {}}}
		if tuned {
			reply.WriteDelay, reply.WriteWithTimer, reply.MaxMessagesInFrame = pulse, true, -1
		}
		return reply, nil
	})
	var training sync.Map
	node.OnConnect(func(student *centrifuge.Client) {
		room := string(student.Info())
		student.OnMessage(func(edit centrifuge.MessageEvent) {
			if _, begun := training.LoadOrStore(room, true); !begun {
				go every(time.Second/30, func() { must(node.Publish(room, frame)) })
			}
			must(node.Publish(room, edit.Data))
		})
	})
	must(0, node.Run())
	sockets := centrifuge.NewWebsocketHandler(node, centrifuge.WebsocketConfig{UseWriteBufferPool: tuned})
	listenAndServe(&http.Server{Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		student := &centrifuge.Credentials{Info: []byte(r.URL.Query().Get("room"))}
		sockets.ServeHTTP(w, r.WithContext(centrifuge.SetCredentials(r.Context(), student)))
	})})
}

// floorRoom makes one bare write for each student and pulse, and does nothing else.
type floorRoom struct {
	mu       sync.Mutex
	students []net.Conn
	waiting  []byte
	begin    sync.Once
}

func (f *floorRoom) add(edit []byte) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.waiting = append(f.waiting, edit...)
}

func (f *floorRoom) flush(frames int) {
	f.mu.Lock()
	payload, students := append(bytes.Repeat(frame, frames), f.waiting...), f.students
	f.waiting = nil
	f.mu.Unlock()
	message := append(binary.BigEndian.AppendUint16([]byte{0x81, 126}, uint16(len(payload))), payload...) // a text frame
	for _, student := range students {
		_, _ = student.Write(message)
	}
}

type connKey struct{}

func serveFloor(pulse time.Duration) {
	var rooms sync.Map
	listenAndServe(&http.Server{
		ConnContext: func(ctx context.Context, conn net.Conn) context.Context {
			return context.WithValue(ctx, connKey{}, conn)
		},
		Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			found, _ := rooms.LoadOrStore(r.URL.Query().Get("room"), &floorRoom{})
			room, socket := found.(*floorRoom), must(websocket.Accept(w, r, nil))
			room.mu.Lock()
			room.students = append(room.students, r.Context().Value(connKey{}).(net.Conn))
			room.mu.Unlock()
			for {
				_, edit, err := socket.Read(context.Background())
				if err != nil {
					return
				}
				room.begin.Do(func() { go every(pulse, func() { room.flush(int(math.Round(30 * pulse.Seconds()))) }) })
				room.add(edit)
			}
		}),
	})
}
