package main

import (
	"encoding/json"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"net/http"
	"path/filepath"
	"strings"
)

const hostKey = "a key for benchmarks"

func chalknetCommand(folder string) []string {
	if *cluster != "" {
		return []string{*cluster, "-binary", must(filepath.Abs(*program)), "-addr", "127.0.0.1:0", "-host-key", hostKey}
	}
	return []string{*program, "--addr", "127.0.0.1:0", "--public-url", "http://127.0.0.1", "--data", folder, "--host-key", hostKey}
}

// chalknet's clients join, and each edit is checked, trained on, synced to disk and acknowledged.
type chalknet struct {
	process
	rooms []answer
}

// answer has the fields of every answer that a benchmark reads.
type answer struct {
	Code, TeacherToken, Token, ReplayKey string
}

var web = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: fullHall}}

// fetch takes a route such as "GET /api/library".
func (c *chalknet) fetch(route, token, body string) []byte {
	method, path, _ := strings.Cut(route, " ")
	request := must(http.NewRequest(method, "http://"+c.address()+path, strings.NewReader(body)))
	request.Header.Set("Authorization", "Bearer "+token)
	response, err := web.Do(request)
	must(0, err)
	defer response.Body.Close()
	text := must(io.ReadAll(response.Body))
	if response.StatusCode != http.StatusOK {
		panic(route + ": " + string(text))
	}
	return text
}

func (c *chalknet) post(path, token, body string) (a answer) {
	must(0, json.Unmarshal(c.fetch("POST /api/rooms"+path, token, body), &a))
	return a
}

// sceneOf has points at random, labelled as XOR.
func sceneOf(count int, rest string) string {
	points := make([]string, count)
	for k := range points {
		x1, x2 := 2*rand.Float64()-1, 2*rand.Float64()-1
		points[k] = fmt.Sprintf("[%.3f,%.3f,%.0f]", x1, x2, max(math.Copysign(1, x1*x2), 0))
	}
	return `{"data":{"points":[` + strings.Join(points, ",") + `]}` + rest + `}`
}

func (c *chalknet) order(room answer, token, fields string) answer {
	return c.post("/"+room.Code+"/commands", token, fmt.Sprintf(`{"id":"%d",%s}`, rand.Int(), fields))
}

func (c *chalknet) join(room answer) string { return c.post("/"+room.Code+"/join", "", "").Token }

func (c *chalknet) socketOf(room answer, token string) (url, greeting string) {
	return "ws://" + c.address() + "/api/rooms/" + room.Code + "/ws", `{"token":"` + token + `"}`
}

// open gives its first students a point each, so that the one in seat n owns point n.
func (c *chalknet) open(_, editors int) func(seat int) (string, string) {
	room := c.post("", hostKey, `{"scene":{"network":{"hidden":[4]}}}`)
	c.rooms = append(c.rooms, room)
	tokens := make([]string, editors)
	for seat := range tokens {
		tokens[seat] = c.join(room)
		c.order(room, tokens[seat], fmt.Sprintf(`"type":"addPoint","x1":0,"x2":%.3f,"y":%d`, 2*rand.Float64()-1, seat%2))
	}
	return func(seat int) (string, string) {
		if seat < editors {
			return c.socketOf(room, tokens[seat])
		}
		return c.socketOf(room, c.join(room))
	}
}

func (c *chalknet) edit(id, point int, x1 string) string {
	return fmt.Sprintf(`{"type":"editPoint","id":"%d","point":%d,"x1":%s}`, id, point, x1)
}

func (c *chalknet) begin() {
	for _, room := range c.rooms {
		c.order(room, room.TeacherToken, `"type":"play"`)
	}
}
