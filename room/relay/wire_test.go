package relay

import (
	"encoding/json"
	"net"
	"reflect"
	"testing"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
)

func TestARefusalCrossesTheWireWithItsCauses(t *testing.T) {
	_, cause := demos.ResolveLesson([]byte(`{"scenes":[{"mode":"sleep"}]}`))
	fresh := refusal.New(refusal.BadLesson, "server.unreadableFile", "cause", cause)
	var restored *refusal.Error
	if err := json.Unmarshal(protocol.Line(fresh), &restored); err != nil {
		t.Fatal(err)
	}
	near, far := net.Pipe()
	sender, receiver := newWire(near), newWire(far)
	defer receiver.close()
	defer sender.close()
	defer near.Close() // nobody reads the last heartbeats
	for _, sent := range []*refusal.Error{fresh, restored} {
		sender.send(message{Kind: kindReply, Error: sent})
		sender.send(message{Kind: kindLeave}) // this ends the wait if the reply is lost
		var got *refusal.Error
		for kind := ""; kind != kindLeave; {
			m, err := receiver.receive()
			if err != nil {
				t.Fatal(err)
			}
			if kind = m.Kind; kind == kindReply {
				got = m.Error
			}
		}
		if !reflect.DeepEqual(got, sent) {
			t.Errorf("got %#v, want %#v", got, sent)
		}
	}
}
