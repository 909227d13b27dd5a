package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// contender is a server, and how its clients speak to it.
type contender struct {
	name    string
	command func(folder string) []string
	dialect func(server process) dialect
}

type dialect interface {
	// open makes a room, and returns how a student enters it.
	open(room, editors int) (enter func(seat int) (url, greeting string))
	// edit is the message that gives a student's point a new place.
	edit(id, point int, x1 string) string
	// begin starts the frames, if the first edit does not.
	begin()
}

// contenders returns those that -only names, each tuned to gather messages for a pulse. The first is the one that ratios are taken to.
func contenders(pulse time.Duration) []contender {
	fixed := func(args ...string) func(string) []string { return func(string) []string { return args } }
	self, script := must(os.Executable()), func(name string) string { return filepath.Join(*scripts, name) }
	bun, millis := script("node_modules/.bin/bun"), fmt.Sprint(pulse.Milliseconds())
	plain := relay("/?room=%d", "", "%s")
	centrifuge := relay("/?room=%d", `{"id":1,"connect":{}}`, `{"send":{"data":%s}}`)
	socketIO := relay("/socket.io/?EIO=4&transport=websocket&room=%d", "40", `42["edit",%s]`)
	all := []contender{
		{"Chalknet", chalknetCommand, func(server process) dialect { return &chalknet{process: server} }},
		{"Centrifuge tuned", fixed(self, "centrifuge", pulse.String()), centrifuge},
		{"Centrifuge default", fixed(self, "centrifuge", "0"), centrifuge},
		{"Socket.IO tuned", fixed("node", script("socketio.js")), socketIO},
		{"Socket.IO batched", fixed("node", script("socketio.js"), millis), socketIO},
		{"Bun batched", fixed(bun, script("bun.js"), millis), plain},
		{"Floor", fixed(self, "floor", pulse.String()), plain},
	}
	return slices.DeleteFunc(all, func(c contender) bool { return *only != "" && !strings.Contains(*only, c.name) })
}

// relayed is the dialect of a peer, which passes each edit on unread.
type relayed struct{ url, greeting, wrapping string }

func relay(path, greeting, wrapping string) func(process) dialect {
	return func(server process) dialect { return relayed{"ws://" + server.address() + path, greeting, wrapping} }
}

func (r relayed) open(room, _ int) func(int) (string, string) {
	return func(int) (string, string) { return fmt.Sprintf(r.url, room), r.greeting }
}

func (r relayed) edit(_, point int, x1 string) string {
	return fmt.Sprintf(r.wrapping, fmt.Sprintf(`[%d,%d,%s,0.5,1]`, point, point, x1))
}

func (relayed) begin() {}
