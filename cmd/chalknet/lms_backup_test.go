package main

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/chalknet/chalknet/room/jetstream/localnats"
	"github.com/chalknet/chalknet/room/lti/ltitest"
)

func TestABackupTakesAnUnsentScoreToAClusterAndHoldsNoLearnersName(t *testing.T) {
	t.Parallel()
	url := startNATS(t, 1, "").URL()
	address := localnats.FreeAddress()
	p := &process{t: t, data: filepath.Join(t.TempDir(), "data"), address: address, flags: []string{"--public-url", "http://" + address}}
	p.start()
	t.Cleanup(p.kill)
	nodes := slices.Repeat([]*process{p}, 3)
	c := newLMSCourse(nodes, "http://"+address)
	var invitation struct{ URL string }
	p.call("POST", "/api/teachers", p.hostKey(), `{"name":"Teacher 1"}`, &invitation)
	teacher, seat := p.redeem(invitation.URL), c.seat(nodes)
	c.answerInAnOutage(seat)
	_, keys := p.fetch("GET", "/lti/jwks", "", nil)

	backup := filepath.Join(t.TempDir(), "backup.db")
	if _, stderr, err := chalknet(t, "backup", backup, "--data", p.data); err != nil {
		t.Fatal(stderr)
	}
	p.kill()
	kept := slices.Concat(must(os.ReadFile(backup)), p.log.Bytes())
	if bytes.Contains(kept, []byte(c.learner.User)) || bytes.Contains(kept, []byte("@lms.test")) {
		t.Error("a learner's name or an address was stored or logged")
	}
	if _, stderr, err := chalknet(t, "import", backup, "--nats", url); err != nil {
		t.Fatal(stderr)
	}
	p.data, p.flags = t.TempDir(), append(p.flags, "--nats", url, "--host-key", clusterKey)
	c.lms.SetState(ltitest.Up)
	p.start()

	c.awaitScore(t)
	p.expectSignedIn(teacher, "Teacher 1")
	p.expectSignedIn(c.signIn, "Instructor 1")
	if _, restored := p.fetch("GET", "/lti/jwks", "", nil); !bytes.Equal(restored, keys) {
		t.Errorf("the keys were %s, and are %s", keys, restored)
	}
	if again := c.seat(nodes); again.Code != seat.Code || again.TeacherToken != seat.TeacherToken || again.state().Seq == 0 {
		t.Errorf("the learner's room was %s, and is %s", seat.Code, again.Code)
	}
}
