package room_test

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"log/slog"
	"reflect"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/classroom"
	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/share"
)

const showSurface = `"type":"focus","view":"surface"`

func isCaughtUp(v *lab.View) bool {
	return v.Surface != nil && v.Surface.Side > 0 && (v.Behind == nil || !*v.Behind) && !v.Run.Running && v.Track.Epoch == int(v.Frame.Epoch)
}

// recordRun returns the recording of one run, and how many surfaces a live screen saw.
func recordRun(t *testing.T, scene string, epochs int, withSurface bool) (recording []byte, surfaces int) {
	t.Helper()
	c := newClass(t, scene)
	screen, seen := c.watch(c.teacher), map[*lab.Surface]bool{}
	if withSurface {
		c.accept(c.teacher, showSurface)
		screen.until(func() bool { return isCaughtUp(&screen.View.View) })
	}
	c.accept(c.teacher, `"type":"train","epochs":%d`, epochs)
	screen.until(func() bool {
		seen[screen.Surface] = true
		return int(screen.Frame.Epoch) == epochs && (!withSurface || isCaughtUp(&screen.View.View))
	})
	time.Sleep(time.Second)
	var replayed protocol.View
	for _, entry := range must(c.journal.Load(t.Context())) {
		if entry.Checkpoint && entry.Position > 1 {
			t.Fatal("the journal's start is no longer loaded")
		}
		recording = append(recording, entry.Updates...)
		for line := range bytes.Lines(entry.Updates) {
			var update protocol.Update
			must(0, json.Unmarshal(line, &update))
			must(0, replayed.ApplyChecked(update))
		}
	}
	if !reflect.DeepEqual(replayed.Surface, screen.Surface) || !reflect.DeepEqual(replayed.Track, screen.Track) || withSurface && !isCaughtUp(&replayed.View) {
		t.Errorf("the replay ends on %s, and the screen on %s", protocol.Line(replayed.SurfaceNews), protocol.Line(screen.SurfaceNews))
	}
	return recording, len(seen)
}

func gzippedSize(data []byte) int {
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	must(writer.Write(data))
	must(0, writer.Close())
	return packed.Len()
}

func TestTheSurfaceAddsAtMostATenthToARecording(t *testing.T) {
	const whole = `{"data":{"generate":{"shape":"xor","count":100}},"network":{"features":["x1","x1*x2"],"hidden":[],"bias":false}}`
	for name, scene := range map[string]string{"slice": `"xor"`, "whole": whole} {
		for _, epochs := range []int{200, 2000} {
			synctest.Test(t, func(t *testing.T) {
				without, _ := recordRun(t, scene, epochs, false)
				with, surfaces := recordRun(t, scene, epochs, true)
				plain, zipped := float64(len(with))/float64(len(without)), float64(gzippedSize(with))/float64(gzippedSize(without))
				report := fmt.Sprintf("%s, %d epochs: %.3f times %d bytes, and %.3f gzipped, with %d surfaces live", name, epochs, plain, len(without), zipped, surfaces)
				if t.Log(report); plain > 1.1 || zipped > 1.1 || name == "slice" && surfaces < 15 || name == "whole" && surfaces > 3 {
					t.Error(report)
				}
			})
		}
	}
}

func TestALateScreenAndARestartFindTheSurfaceAsItWas(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClass(t, `"xor"`)
		first := c.watch(c.teacher)
		c.accept(c.teacher, `"type":"train","epochs":20`)
		first.until(func() bool { return first.Frame.Epoch == 20 })
		c.accept(c.teacher, showSurface)
		first.until(func() bool { return isCaughtUp(&first.View.View) })
		c.restart()
		time.Sleep(time.Second)
		late := c.watch(c.teacher).untilSeq(first.Seq)
		if late.Seq != first.Seq || !reflect.DeepEqual(late.SurfaceNews, first.SurfaceNews) || late.Track.Path.Corners != 21 {
			t.Fatalf("update %d has %s", late.Seq, protocol.Line(late.SurfaceNews))
		}
		// A drag of the dot stays on its slice, and is one step of Undo.
		c.accept(c.teacher, `"type":"setWeights","weights":[0,1],"values":[%v,%v]`, first.Track.At[0]+0.1, first.Track.At[1])
		late.untilSeq(c.accept(c.teacher, `"type":"setWeights","weights":[0],"values":[%v]`, first.Track.At[0]+0.2).Seq)
		if !isCaughtUp(&late.View.View) || late.Track.Path != nil || late.Track.At[0] == first.Track.At[0] {
			t.Fatalf("the drag led to %s", protocol.Line(late.SurfaceNews))
		}
		if late.untilSeq(c.accept(c.teacher, `"type":"undo"`).Seq); !reflect.DeepEqual(late.Track, first.Track) {
			t.Errorf("Undo led to %+v, want %+v", late.Track, first.Track)
		}
	})
}

func TestEachOwnLabGetsItsOwnSurface(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClass(t, `"xor"`)
		busy := c.student()
		phones := []*viewer{c.watch(busy), c.watch(c.student())}
		c.accept(c.teacher, showSurface)
		c.accept(c.teacher, explore)
		for _, phone := range phones {
			phone.until(func() bool { return isCaughtUp(&phone.own) })
		}
		c.accept(busy, `"type":"train","epochs":30,"own":true`)
		c.accept(busy, `"type":"configure","surface":{"weights":[12,3]},"own":true`)
		own := &phones[0].own
		phones[0].until(func() bool { return own.Frame.Epoch == 30 && isCaughtUp(own) })
		if own.Track.At[0] != own.Frame.Weights[12] || own.Track.Path.Corners != 31 || phones[1].own.Track.Epoch != 0 {
			t.Errorf("the student has %s", protocol.Line(own.SurfaceNews))
		}
	})
}

func TestAForkAndAPreviewHaveTheirSurfaces(t *testing.T) {
	const scene = `{"data":{"generate":{"shape":"xor","count":12}},"show":{"view":"surface"}}`
	lesson := demos.StoredLesson([]byte(`{"version":2,"title":"One","scenes":[{"id":"a","scene":` + scene + `}]}`))
	if shown := must(classroom.Preview(lesson, 1, 0, func() bool { return true })).Snapshot; shown.Surface == nil || shown.Surface.Side == 0 {
		t.Errorf("the preview has %+v", shown.Surface)
	}
	synctest.Test(t, func(t *testing.T) {
		shares := room.Shares{Time: share.New(share.Limit{}), Jobs: share.New(share.Limit{}), Weigh: func(int) {}}
		start := classroom.Fork{Scene: must(protocol.ResolveScene(json.RawMessage(scene)))}
		fork, token, err := room.OpenFork(t.Context(), room.Identity{Created: time.Now()}, start, shares, slog.New(slog.DiscardHandler))
		must(0, err)
		defer fork.Close()
		c := &class{Room: fork, t: t}
		guest := c.watch(c.member(token))
		defer guest.leave()
		c.accept(c.member(token), `"type":"train","epochs":3`)
		guest.until(func() bool { return guest.Frame.Epoch == 3 && isCaughtUp(&guest.View.View) })
	})
}

func TestAQueryGivesTheCostThatTheWeightsWouldHave(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClass(t, `{"data":{"generate":{"shape":"xor","count":30},"heldOutShare":0.3},"training":{"penalty":"l2","penaltyRate":0.1}}`)
		ask := func(i, j int) (json.RawMessage, error) {
			return c.Query(t.Context(), room.Query{About: room.AboutSurface, From: c.student(), Weights: [2]int{i, j}})
		}
		line := must(ask(4, 1))
		if again := must(ask(4, 1)); &again[0] != &line[0] {
			t.Error("the same surface was computed twice")
		}
		var grid lab.Grid
		must(0, json.Unmarshal(line, &grid))
		c.accept(c.teacher, `"type":"setWeights","weights":[4,1],"values":[%v,%v]`, grid.X[5], grid.Y[47])
		if miss := *c.State().Cost - grid.Costs[47][5]; max(miss, -miss) > 1e-12 || bytes.Equal(must(ask(4, 1)), line) {
			t.Errorf("the cost is out by %v, or the answer has not followed the weights", miss)
		}
		if _, err := ask(1, 1); err == nil || !strings.Contains(err.Error(), "two different weights") {
			t.Errorf("got %v", err)
		}
	})
}
