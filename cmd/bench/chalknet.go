package main

import (
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"strings"
)

const hostKey = "a key for benchmarks"

func chalknetCommand(folder string) []string {
	return []string{*program, "--addr", "127.0.0.1:0", "--public-url", "http://127.0.0.1", "--data", folder, "--host-key", hostKey}
}

// chalknet's clients join, and each edit is checked, trained on, synced to disk and acknowledged.
type chalknet struct {
	address string
	rooms   []answer
}

// answer has the fields of every answer that a benchmark reads.
type answer struct {
	Code, TeacherToken, Token string
	Seq                       int
}

var web = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 64}}

func (c *chalknet) post(path, token, body string) (a answer) {
	request := must(http.NewRequest(http.MethodPost, "http://"+c.address+"/api/rooms"+path, strings.NewReader(body)))
	request.Header.Set("Authorization", "Bearer "+token)
	response, err := web.Do(request)
	must(0, err)
	defer response.Body.Close()
	if text := must(io.ReadAll(response.Body)); response.StatusCode != http.StatusOK || json.Unmarshal(text, &a) != nil {
		panic(string(text))
	}
	return a
}

func (c *chalknet) order(room answer, token, fields string) answer {
	return c.post("/"+room.Code+"/commands", token, fmt.Sprintf(`{"id":"%d",%s}`, rand.Int(), fields))
}

func (c *chalknet) join(room answer) string { return c.post("/"+room.Code+"/join", "", "").Token }

func (c *chalknet) socketOf(room answer, token string) (url, greeting string) {
	return "ws://" + c.address + "/api/rooms/" + room.Code + "/ws", `{"token":"` + token + `"}`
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
