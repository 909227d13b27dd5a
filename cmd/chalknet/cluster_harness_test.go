package main

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/chalknet/chalknet/cmd/internal/balancer"
	"github.com/chalknet/chalknet/cmd/internal/swarm"
	"github.com/chalknet/chalknet/room/jetstream/localnats"
)

const clusterKey = "the key of a cluster"

// cluster is three NATS servers and three nodes. As a process, it is their load balancer.
type cluster struct {
	*process
	nats  localnats.Cluster
	nodes []*process
}

func startNATS(t *testing.T, size int, extra string) localnats.Cluster {
	t.Helper()
	slow(t)
	servers := must(localnats.Start(t.Context(), t.TempDir(), size, extra))
	t.Cleanup(servers.Kill)
	return servers
}

func stopNATSServer(t *testing.T, server *localnats.Server) {
	t.Helper()
	must(0, server.Process.Signal(syscall.SIGTERM))
	_ = awaitExit(t, server.Cmd, patience) // NATS may report SIGTERM as a failure
}

func newCluster(t *testing.T) *cluster {
	t.Helper()
	t.Parallel() // it mostly waits
	addresses := []string{localnats.FreeAddress(), localnats.FreeAddress(), localnats.FreeAddress()}
	front := httptest.NewServer(balancer.New(addresses))
	t.Cleanup(front.Close)
	k := &cluster{process: &process{t: t, address: front.Listener.Addr().String(), key: clusterKey}, nats: startNATS(t, 3, "")}
	for _, address := range addresses {
		node := &process{t: t, address: address, key: clusterKey, flags: []string{"--nats", k.nats.URL(), "--host-key", clusterKey, "--public-url", front.URL}}
		node.start()
		t.Cleanup(node.kill)
		k.nodes = append(k.nodes, node)
	}
	return k
}

func (p *process) runsARoom() bool { return p.metric("chalknet_rooms_loaded") > 0 }

// roles returns the node that runs the cluster's one room, and another.
func (k *cluster) roles() (owner, other *process) {
	place := -1
	eventually(k.t, "a node runs the room", func() bool {
		place = slices.IndexFunc(k.nodes, (*process).runsARoom)
		return place >= 0
	})
	return k.nodes[place], k.nodes[(place+1)%len(k.nodes)]
}

func (k *cluster) streamInfo() *nats.StreamInfo {
	conn := must(nats.Connect(k.nats.URL()))
	defer conn.Close()
	return must(must(conn.JetStream()).StreamInfo("CHALKNET"))
}

// bytesThroughNATS counts all that its servers have sent, to nodes and to each other.
func (k *cluster) bytesThroughNATS() (total int) {
	for _, server := range k.nats {
		var figures struct {
			Sent int `json:"out_bytes"`
		}
		(&process{t: k.t, address: server.Monitor}).call("GET", "/varz", "", "", &figures)
		total += figures.Sent
	}
	return total
}

func (c class) at(node *process) class {
	c.server = node
	return c
}

// isServed reports whether a command gets through.
func (c class) isServed() bool {
	status, _ := c.try(`"type":"configure","rate":1`)
	return status == http.StatusOK
}

// lecture is a class whose students add points during training, until it is audited.
type lecture struct {
	class
	students *swarm.Swarm
}

const lectureSize, lectureQuota = 45, 100

func (k *cluster) lecture() lecture {
	c := k.room("xor")
	c.order(`"type":"setRules","quota":100`)
	c.order(`"type":"play"`)
	l := lecture{c, must(swarm.Start(k.t.Context(), swarm.Options{JoinURL: c.JoinURL, Students: lectureSize, Points: lectureQuota, Pause: 2 * time.Second, KeepViews: true}))}
	k.t.Cleanup(func() { must(0, l.students.Stop()) })
	l.goesOn()
	return l
}

func (l lecture) goesOn() {
	before := l.students.Status()
	eventually(l.server.t, "all see more points arrive", func() bool {
		now := l.students.Status()
		return now.Connected == lectureSize && now.Added > before.Added+20 && now.LowestSeq > before.HighestSeq+20
	})
}

// audit ends the class, and checks it against the students and the recording.
func (l lecture) audit() {
	t := l.server.t
	if l.goesOn(); !l.state().Running {
		t.Error("the run stopped")
	}
	ended := l.order(`"type":"end"`)
	await(t, "the students leave", l.students.Done())
	l.checkAgainst(l.students, ended.Seq)
	var item struct{ ReplayKey string }
	l.server.call("GET", "/api/rooms/"+l.Code+"/replay", l.TeacherToken, "", &item)
	_, file := l.server.fetch("GET", "/api/recordings/"+item.ReplayKey, "", nil)
	var upload struct{ CutShort, Ended bool }
	if l.server.call("POST", "/api/recordings", clusterKey, string(file), &upload); upload.CutShort || !upload.Ended || bytes.Count(file, []byte("\n")) != int(ended.Seq)+1 {
		t.Errorf("the recording has %d lines for %d updates, and uploads as %+v", bytes.Count(file, []byte("\n")), ended.Seq, upload)
	}
}
