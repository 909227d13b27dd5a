package main

import (
	"bytes"
	"database/sql"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/chalknet/chalknet/cmd/internal/swarm"
)

func TestSIGTERMDrainsWhateverIsConnectedAndLogsNoSecret(t *testing.T) {
	p := serve(t)
	c := p.room("xor")
	students := must(swarm.Start(t.Context(), swarm.Options{JoinURL: c.JoinURL, Students: 10}))
	token := c.join()
	p.ask("GET", "/api/rooms/"+c.Code+"/events", token, nil) //nolint:bodyclose // never read, and closed by ask
	p.fetch("GET", "/api/rooms/NOSUCH/state", c.TeacherToken, nil)
	c.dial(`{"token":"wrong"}`) // and never answers the server's goodbye
	c.order(`"type":"play"`)
	eventually(t, "all are connected", func() bool { return students.Status().LowestSeq > 0 })

	must(0, p.Process.Signal(syscall.SIGTERM))
	if err := awaitExit(t, p.Cmd, 5*time.Second); err != nil { // as systemd would
		t.Error(err)
	}
	must(0, students.Stop())
	_, joinKey, _ := strings.Cut(c.JoinURL, c.Code+".")
	for _, secret := range []string{p.hostKey(), c.TeacherToken, token, joinKey, c.Code} {
		if log := p.log.String(); strings.Contains(log, secret) || !strings.Contains(log, `msg="room made"`) {
			t.Errorf("looked for %s in the log:\n%s", secret, log)
		}
	}
	for _, secret := range []string{p.hostKey(), c.TeacherToken, token} {
		if bytes.Contains(must(os.ReadFile(filepath.Join(p.data, databaseName))), []byte(secret)) {
			t.Errorf("%s is in the database", secret)
		}
	}
}

func filesOf(folder string) map[string]string {
	files := map[string]string{}
	for _, entry := range must(os.ReadDir(folder)) {
		files[entry.Name()] = string(must(os.ReadFile(filepath.Join(folder, entry.Name()))))
	}
	return files
}

func TestADatabaseThatIsNotFitToWriteIsRefusedUntouched(t *testing.T) {
	t.Parallel()
	rewrite := func(change func([]byte) []byte) func(string) {
		return func(path string) { must(0, os.WriteFile(path, change(must(os.ReadFile(path))), 0o600)) }
	}
	execute := func(statement string) func(string) {
		return func(path string) {
			db := must(sql.Open("sqlite", path))
			defer db.Close()
			must(db.ExecContext(t.Context(), statement))
		}
	}
	for name, each := range map[string]struct {
		spoil func(path string)
		cause string
	}{
		"text":        {rewrite(func([]byte) []byte { return bytes.Repeat([]byte("notes "), 1000) }), "damaged"},
		"cut short":   {rewrite(func(file []byte) []byte { return file[:len(file)/2] }), "damaged"},
		"overwritten": {rewrite(func(file []byte) []byte { clear(file[len(file)/2:]); return file }), "damaged"},
		"newer":       {execute(`INSERT INTO goose_db_version (version_id, is_applied) VALUES (999, 1)`), "a newer Chalknet"},
		"foreign":     {execute(`DROP TABLE goose_db_version`), "another program"},
	} {
		t.Run(name, func(t *testing.T) {
			p := serve(t)
			p.room("xor")
			p.stop()
			each.spoil(filepath.Join(p.data, databaseName))
			before := filesOf(p.data)
			fails(t, each.cause, "--addr", "127.0.0.1:0", "--data", p.data)
			if !reflect.DeepEqual(filesOf(p.data), before) {
				t.Error("the folder changed")
			}
		})
	}
}

func TestABackupOfARunningServerRestoresItsRooms(t *testing.T) {
	t.Parallel()
	p := serve(t)
	p.room("spiral").order(`"type":"play"`)
	c := p.room("xor")
	c.order(`"type":"step"`)
	token, want := c.join(), c.state()
	folder := t.TempDir()
	backup := filepath.Join(folder, databaseName)
	if _, stderr, err := chalknet(t, "backup", backup, "--data", p.data); err != nil {
		t.Fatal(stderr)
	}
	if mode := must(os.Stat(backup)).Mode().Perm(); mode != 0o600 {
		t.Errorf("the backup's mode is %v", mode)
	}
	fails(t, "exists", "backup", backup, "--data", p.data)
	c.order(`"type":"reset"`)

	p.kill()
	p.data = folder
	p.start()
	if status, _ := p.fetch("GET", "/api/rooms/"+c.Code+"/state", token, nil); status != http.StatusOK || !reflect.DeepEqual(c.state(), want) {
		t.Errorf("a student got %d, and the room is %+v", status, c.state())
	}
}

func TestANewHostKeyEndsAllThatTheOldOneOpened(t *testing.T) {
	t.Parallel()
	p := serve(t)
	c, leaked := p.room("xor"), p.hostKey()
	student, room := c.join(), "/api/rooms/"+c.Code
	var teacher struct{ Key string }
	p.call("POST", "/api/teachers", leaked, `{"name":"Unknown"}`, &teacher)
	const lms = "http://127.0.0.1:1"
	p.call("POST", "/api/platforms", leaked, strings.ReplaceAll(`{"issuer":"@","clientId":"c","deploymentIds":["1"],"authUrl":"@/a","tokenUrl":"@/t","jwksUrl":"@/keys"}`, "@", lms), new(any))
	fails(t, "another Chalknet", "new-host-key", "--data", p.data)
	p.stop()
	if stdout, stderr, err := chalknet(t, "new-host-key", "--data", p.data); err != nil || strings.Contains(stdout, p.hostKey()) || !strings.Contains(stdout, lms+"/keys") {
		t.Fatal(stdout, stderr)
	}
	p.start()
	stolen := c.TeacherToken
	p.call("POST", room+"/teachers", p.hostKey(), "", &c)
	for _, each := range []struct {
		path, token string
		want        int
	}{{"/metrics", leaked, 401}, {"/api/me", teacher.Key, 401}, {"/metrics", p.hostKey(), 200}, {room + "/state", stolen, 401}, {room + "/state", c.TeacherToken, 200}, {room + "/state", student, 200}} {
		if status, _ := p.fetch("GET", each.path, each.token, nil); status != each.want {
			t.Errorf("%+v got %d", each, status)
		}
	}
}

func TestSilentConnectionsAreDroppedAndAnIdleRoomStillBeats(t *testing.T) {
	slow(t)
	t.Parallel() // it only waits
	p := serve(t)
	c := p.room("xor")
	greeting := func() string { return `{"token":"` + c.join() + `"}` }
	listener, mute := c.dial(greeting()), c.dial()
	c.dial(greeting()) // and never reads, so it answers no ping
	unfinished := must(new(net.Dialer).DialContext(t.Context(), "tcp", p.address))
	defer unfinished.Close()
	must(io.WriteString(unfinished, "GET /healthz HTTP/1.1\r\n"))

	ctx := within(t, patience)
	for beats, dropped := 0, false; !dropped; {
		_, message, err := listener.Read(ctx)
		must(0, err)
		beats += bytes.Count(message, []byte(`"beat"`))
		dropped = beats >= 2 && bytes.Contains(message, []byte(`"heads":1,`))
	}
	must(0, unfinished.SetReadDeadline(time.Now().Add(time.Second)))
	if _, err := io.ReadAll(unfinished); err != nil {
		t.Errorf("a request that never ends is still open: %v", err)
	}
	if _, _, err := mute.Read(ctx); err == nil || ctx.Err() != nil {
		t.Errorf("a socket that never greeted is still open: %v", err)
	}
}
