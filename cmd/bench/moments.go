package main

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"sync"
	"time"
)

const fullHall = 1000

// timeMoments measures the times when a whole hall waits for one thing.
func timeMoments() {
	folder := must(os.MkdirTemp("", "bench"))
	defer os.RemoveAll(folder)
	server := launch(folder, chalknetCommand)
	c := &chalknet{process: server}
	for range *rounds {
		timeHall(c)
	}
	forEach(1000, 16, func(int) { c.post("", hostKey, `{"scene":"xor"}`) })
	for range *rounds {
		server.kill()
		start := time.Now()
		server = launch(folder, chalknetCommand)
		c.process = server
		c.post("", hostKey, `{}`)
		fmt.Printf("Restart with 1,000 rooms: %d ms\n", time.Since(start).Milliseconds())
	}
	server.kill()
}

func timeHall(c *chalknet) {
	room := c.post("", hostKey, `{"scene":`+sceneOf(1500, "")+`}`)
	tokens, clients := make([]string, fullHall), make([]*client, fullHall)
	stepped := make(chan time.Time, fullHall)
	enter := func(what string, token func(k int) string) {
		var current sync.WaitGroup
		current.Add(fullHall)
		start := time.Now()
		forEach(fullHall, fullHall, func(k int) {
			tokens[k] = token(k)
			clients[k] = connect(c.socketOf(room, tokens[k]))
			caughtUp := sync.OnceFunc(current.Done)
			go clients[k].listen(func(message []byte) {
				if bytes.Contains(message, []byte(`"snapshot":true`)) {
					caughtUp()
				} else if bytes.Contains(message, []byte(`"trace":`)) {
					stepped <- time.Now()
				}
			})
		})
		current.Wait()
		fmt.Printf("1,000 %s at once, with 1,500 points: %d ms\n", what, time.Since(start).Milliseconds())
	}
	leave := func() { forEach(fullHall, 1, func(k int) { clients[k].hangUp() }) }
	enter("join", func(int) string { return c.join(room) })
	leave()
	enter("reconnect", func(k int) string { return tokens[k] })
	defer leave()

	c.order(room, room.TeacherToken, `"type":"load","scene":"xor"`)
	var waits []time.Duration
	for range 20 {
		time.Sleep(300 * time.Millisecond)
		start := time.Now()
		c.order(room, room.TeacherToken, `"type":"step"`)
		for range fullHall {
			waits = append(waits, (<-stepped).Sub(start))
		}
	}
	slices.Sort(waits)
	fmt.Printf("Step to 1,000 screens: median %d ms, p99 %d ms\n", waits[len(waits)/2].Milliseconds(), waits[len(waits)*99/100].Milliseconds())
}
