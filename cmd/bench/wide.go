package main

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"time"
)

type timing struct {
	feature string
	millis  float64
}

// timeFeatures times each feature over HTTP at its usual size and at ten times that.
func timeFeatures() {
	usual, tenfold := featuresAt(1), featuresAt(10)
	fmt.Print("\n| Feature | Usual | Ten times |\n|---|---|---|\n")
	for k, each := range usual {
		fmt.Printf("| %s | %.1f ms | %.1f ms |\n", each.feature, each.millis, tenfold[k].millis)
	}
}

func featuresAt(scale int) (timings []timing) {
	folder := must(os.MkdirTemp("", "bench"))
	defer os.RemoveAll(folder)
	server := launch(folder, chalknetCommand)
	defer server.kill()
	c := &chalknet{process: server}
	measure := func(feature string, work func(try int)) {
		var millis []float64
		for try := range 7 {
			start := time.Now()
			work(try)
			millis = append(millis, time.Since(start).Seconds()*1000)
		}
		timings = append(timings, timing{feature, median(millis)})
	}

	scene := sceneOf(500*scale, `,"network":{"hidden":[6,4]}`)
	var room answer
	measure("Start a room", func(int) { room = c.post("", hostKey, `{"scene":`+scene+`}`) })
	at, teach := "/api/rooms/"+room.Code, func(fields string) { c.order(room, room.TeacherToken, fields) }
	students := make([]string, 100*scale)
	forEach(len(students), 32, func(k int) {
		students[k] = c.join(room)
		go connect(c.socketOf(room, students[k])).listen(func([]byte) {}) // until the server is killed
	})
	measure("Join", func(int) { c.join(room) })
	teach(`"type":"train","epochs":1000`)
	for bytes.Contains(c.fetch("GET "+at+"/state", room.TeacherToken, ""), []byte(`"running":true`)) {
		time.Sleep(100 * time.Millisecond)
	}
	measure("Read the state", func(int) { c.fetch("GET "+at+"/state", room.TeacherToken, "") })
	measure("Rewind", func(int) { teach(fmt.Sprintf(`"type":"rewind","epoch":%d`, rand.N(1000))) })
	measure("Step", func(int) { teach(`"type":"step"`) })
	measure("A student's own gradient", func(try int) { c.fetch("GET "+at+"/trace", students[try], "") })
	measure("Check the gradient", func(int) { teach(`"type":"checkGradient"`) })
	teach(`"type":"focus","view":"matrices"`)
	measure("The matrix view's slider", func(int) { teach(fmt.Sprintf(`"type":"rewind","epoch":%d`, rand.N(7))) })
	measure("A whole class votes", func(try int) {
		teach(`"type":"ask","kind":"score"`)
		forEach(len(students), len(students), func(k int) {
			c.order(room, students[k], fmt.Sprintf(`"type":"vote","question":%d,"choice":%d`, try+1, k%2))
		})
		teach(`"type":"reveal"`)
	})

	table := []string{"length,depth,kind"}
	for k := range 500 * scale {
		table = append(table, fmt.Sprintf("%.2f,%.2f,%c", 40*rand.Float64(), rand.NormFloat64(), 'a'+k%3))
	}
	measure("Import a table", func(int) { c.fetch("POST "+at+"/tables", room.TeacherToken, strings.Join(table, "\n")) })
	recording, file := "/api/recordings/"+room.ReplayKey, ""
	measure("Download the recording", func(int) { file = string(c.fetch("GET "+recording, "", "")) })
	measure("Save it as a page", func(int) { c.fetch("GET "+recording+"/html", "", "") })
	measure("Export the votes", func(int) { c.fetch("GET "+recording+"/votes", "", "") })
	measure("Upload it", func(int) { c.fetch("POST /api/recordings", hostKey, file) })
	measure("Fork it", func(int) { c.fetch("POST "+recording+"/forks", "", `{"scene":`+scene+`}`) })

	teach(`"type":"load","scene":"xor"`)
	teach(`"type":"setRules","mode":"explore"`)
	forEach(len(students), 64, func(k int) { c.order(room, students[k], `"type":"reseed","own":true`) })
	measure("A page of the wall", func(int) { c.fetch("GET "+at+"/wall", room.TeacherToken, "") })
	forEach(100*scale, 16, func(int) { c.post("", hostKey, `{}`) })
	measure("List the recordings", func(int) { c.fetch("GET /api/library", hostKey, "") })
	return timings
}
