package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/nats-io/jwt/v2"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nkeys"

	"github.com/chalknet/chalknet/room/jetstream/localnats"
)

func nodeFlags(url string, more ...string) []string {
	return append([]string{"--nats", url, "--host-key", clusterKey, "--public-url", "http://127.0.0.1"}, more...)
}

func serveNode(t *testing.T, flags []string) *process {
	t.Helper()
	node := serve(t, flags...)
	node.key = flags[slices.Index(flags, "--host-key")+1]
	return node
}

func failsToStart(t *testing.T, cause string, flags []string) {
	t.Helper()
	fails(t, cause, append([]string{"--addr", "127.0.0.1:0"}, flags...)...)
}

func TestANodeThatCannotJoinSaysWhy(t *testing.T) {
	servers := startNATS(t, 1, "")
	closed := localnats.FreeAddress()
	failsToStart(t, "cannot connect to NATS at "+closed, nodeFlags("nats://chalknet:secret@"+closed))
	failsToStart(t, "need --nats", []string{"--nats-ca", "file"})
	failsToStart(t, "--host-key", []string{"--nats", servers.URL()})
	failsToStart(t, "chalknet: the NATS URL cannot be read", nodeFlags("nats://chalknet:sec/ret@"+servers[0].Address))
	node := serveNode(t, nodeFlags(servers.URL()))
	failsToStart(t, "another host key", nodeFlags(servers.URL(), "--host-key", "another"))
	if _, err := os.Stat(node.data); err == nil {
		t.Error("a node made a data folder")
	}

	c := node.room("xor")
	var teacher struct{ Key string }
	node.call("POST", "/api/teachers", clusterKey, `{"name":"Known"}`, &teacher)
	fails(t, "still running", "new-host-key", "--nats", servers.URL(), "--host-key", "another")
	node.stop()
	fails(t, "key already", "new-host-key", "--nats", servers.URL(), "--host-key", clusterKey)
	if _, stderr, err := chalknet(t, "new-host-key", "--nats", servers.URL(), "--host-key", "another", "--keep-teachers"); err != nil {
		t.Fatal(stderr)
	}
	failsToStart(t, "another host key", nodeFlags(servers.URL()))
	node = serve(t, nodeFlags(servers.URL(), "--host-key", "another")...)
	if status, _ := c.at(node).try(`"type":"step"`); status != http.StatusUnauthorized {
		t.Errorf("an old console link got %d", status)
	}
	node.call("GET", "/api/me", teacher.Key, "", new(any))
	servers.Kill()
	eventually(t, "it reports ill health", func() bool {
		status, _ := node.fetch("GET", "/healthz", "", nil)
		return status == http.StatusServiceUnavailable
	})
}

func TestANodeReachesNATSWithTLSAndAPassword(t *testing.T) {
	cert, key := loopbackCertificate(t)
	address := startNATS(t, 1, fmt.Sprintf("tls { cert_file: %q, key_file: %q, ca_file: %[1]q, verify: true }\nauthorization { user: chalknet, password: right }", cert, key))[0].Address
	secure := []string{"--nats-ca", cert, "--nats-cert", cert, "--nats-key", key}
	failsToStart(t, "certificate", nodeFlags("tls://chalknet:right@"+address))
	failsToStart(t, "Authorization Violation", nodeFlags("tls://chalknet:wrong@"+address, secure...))
	serveNode(t, nodeFlags("tls://chalknet:right@"+address, secure...)).room("xor").order(`"type":"step"`)
}

func TestANodeReachesNATSWithACredentialsFile(t *testing.T) {
	operator, system, account, user := must(nkeys.CreateOperator()), must(nkeys.CreateAccount()), must(nkeys.CreateAccount()), must(nkeys.CreateUser())
	id := func(pair nkeys.KeyPair) string { return must(pair.PublicKey()) }
	rights := jwt.NewAccountClaims(id(account))
	rights.Limits.DiskStorage = jwt.NoLimit
	url := startNATS(t, 1, fmt.Sprintf("operator: %q\nsystem_account: %s\nresolver: MEMORY\nresolver_preload { %[2]s: %q, %s: %q }",
		must(jwt.NewOperatorClaims(id(operator)).Encode(operator)),
		id(system), must(jwt.NewAccountClaims(id(system)).Encode(operator)), id(account), must(rights.Encode(operator)))).URL()
	creds := writeFile(t, must(jwt.FormatUserConfig(must(jwt.NewUserClaims(id(user)).Encode(account)), must(user.Seed()))))
	failsToStart(t, "Authorization Violation", nodeFlags(url))
	serveNode(t, nodeFlags(url, "--nats-creds", creds)).room("xor").order(`"type":"step"`)
}

func TestASingleServersRecordingsAndLessonsMoveIntoACluster(t *testing.T) {
	single := serve(t)
	c := single.room("xor")
	class{server: single, Code: c.Code, TeacherToken: c.join()}.order(`"type":"addPoint","x1":0.4321,"x2":0,"y":1`)
	c.order(`"type":"eraseRegion","x1":[-1,1],"x2":[-1,1]`)
	c.order(`"type":"step"`)
	c.order(`"type":"end"`)
	single.call("POST", "/api/lessons", single.hostKey(), `{"version":1,"title":"Mine","scenes":[{"scene":"xor"}]}`, new(any))
	var item struct{ ReplayKey string }
	single.call("GET", "/api/rooms/"+c.Code+"/replay", c.TeacherToken, "", &item)

	backup, url := filepath.Join(t.TempDir(), "backup.db"), startNATS(t, 1, "").URL()
	node := serveNode(t, nodeFlags(url))
	for _, each := range []struct {
		args []string
		says string
	}{
		{[]string{"backup", backup, "--data", single.data}, "Saved"},
		{[]string{"import", backup, "--nats", url}, "Recordings copied: 1. Lessons copied: 1. There already: 0."},
		{[]string{"import", backup, "--nats", url}, "Recordings copied: 0. Lessons copied: 0. There already: 2."},
	} {
		if stdout, stderr, err := chalknet(t, each.args...); err != nil || !strings.Contains(stdout, each.says) {
			t.Fatal(each.args, stdout, stderr)
		}
	}
	// An import that is cut short can leave a lesson's file without its listing.
	conn := must(nats.Connect(url))
	defer conn.Close()
	must(0, must(conn.JetStream()).PurgeStream("CHALKNET", &nats.StreamPurgeRequest{Subject: "chalknet.store.lesson.>"}))
	if stdout, stderr, _ := chalknet(t, "import", backup, "--nats", url); !strings.Contains(stdout, "Lessons copied: 1.") {
		t.Error(stdout, stderr)
	}
	whole := must(os.ReadFile(backup))
	for _, spoilt := range [][]byte{nil, whole[:len(whole)/2], []byte("{}")} {
		fails(t, "not a whole backup", "import", writeFile(t, spoilt), "--nats", url)
	}
	_, want := single.fetch("GET", "/api/recordings/"+item.ReplayKey, "", nil)
	_, got := node.fetch("GET", "/api/recordings/"+item.ReplayKey, "", nil)
	_, lessons := node.fetch("GET", "/api/lessons", clusterKey, nil)
	if !bytes.Equal(got, want) || bytes.Contains(got, []byte("0.4321")) || bytes.Count(lessons, []byte(`"Mine"`)) != 1 {
		t.Errorf("got\n%s\nwant\n%s\nwith %s", got, want, lessons)
	}
}

func TestAFullStoreRefusesWithTheReasonUntilARoomIsDeleted(t *testing.T) {
	url := startNATS(t, 1, "accounts { school { jetstream { max_file: 1MB }, users [{user: chalknet, password: right}] } }\nno_auth_user: chalknet").URL()
	node := serveNode(t, nodeFlags(url))
	kept, large := node.room("xor"), node.room("xor")
	var list struct{ Items []struct{ ID string } }
	node.call("GET", "/api/library", clusterKey, "", &list)
	fillWith := func(command string) {
		eventually(t, "the store is full", func() bool {
			_, text := large.try(command)
			return bytes.Contains(text, []byte("storage is full"))
		})
	}
	fillWith(`"type":"load","scene":{"data":{"generate":{"shape":"xor","count":2000}}}`)
	// Each refusal uses up a little more, until not even the room's claim on its journal fits.
	for range 20 {
		fillWith(`"type":"bookmark"`)
	}
	node.call("DELETE", "/api/library/"+list.Items[0].ID, clusterKey, "", new(any))
	eventually(t, "work resumes", kept.isServed)
}

func TestAStreamInFormat1OpensWhole(t *testing.T) {
	url := startNATS(t, 1, "").URL()
	conn := must(nats.Connect(url))
	defer conn.Close()
	js := must(conn.JetStream())
	must(js.AddStream(&nats.StreamConfig{
		Name: "CHALKNET", Subjects: []string{"chalknet.store.>"}, AllowRollup: true, AllowDirect: true, Metadata: map[string]string{"chalknet.format": "1"},
	}))
	for line := range bytes.Lines(must(os.ReadFile("testdata/stream-v1.jsonl"))) {
		var stored struct {
			Subject, Data string
			Header        nats.Header
		}
		must(0, json.Unmarshal(line, &stored))
		must(js.PublishMsg(&nats.Msg{Subject: stored.Subject, Header: stored.Header, Data: []byte(stored.Data)}))
	}
	failsToStart(t, "another host key", nodeFlags(url, "--host-key", "another"))
	node := serveNode(t, nodeFlags(url))
	if state := (class{server: node, Code: "CXXTXH", TeacherToken: "WLPES3SLGPKEMEGE4XMQXUZVOB"}).state(); state.Epoch != 1 || state.Total != 24 {
		t.Errorf("a student finds %+v", state)
	}
	for _, key := range []string{"NXKUFYMRPHQUZBHYSTBDTBE2CA", "MLXS6FC4REJAWOOXCJEDKCBNKZ"} {
		if _, file := node.fetch("GET", "/api/recordings/"+key, "", nil); !bytes.Contains(file, []byte(`"trace"`)) || bytes.Contains(file, []byte("0.4321")) {
			t.Errorf("a recording lacks its step, or holds the erased point: %.300s", file)
		}
	}
	if _, lessons := node.fetch("GET", "/api/lessons", clusterKey, nil); !bytes.Contains(lessons, []byte(`"Mine"`)) {
		t.Errorf("the lessons are %s", lessons)
	}
}
