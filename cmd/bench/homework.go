package main

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
)

// homeworkRooms are those of one assignment: a built-in lesson, with a free scene after it. Each
// student has been through some of its scenes, and then changes the learning rate in that one.
func homeworkRooms(c *chalknet) smallRooms {
	var lesson struct {
		Version int               `json:"version"`
		Scenes  []json.RawMessage `json:"scenes"`
	}
	must(0, json.Unmarshal(c.fetch("GET /api/lessons/"+*assigned, hostKey, ""), &lesson))
	lesson.Scenes = append(lesson.Scenes, json.RawMessage(`{"scene":`+sceneOf(*roomPoints, `,"network":{"hidden":[4]}`)+`,"mode":"explore","controls":["train","rate"]}`))
	var assignment struct{ ID string }
	must(0, json.Unmarshal(c.fetch("POST /api/assignments", hostKey, `{"lesson":`+string(must(json.Marshal(lesson)))+`}`), &assignment))
	return smallRooms{func(isTraining bool) (string, string) {
		var room answer
		must(0, json.Unmarshal(c.fetch("POST /api/assignments/"+assignment.ID+"/join", "", "{}"), &room))
		for scene := range rand.N(len(lesson.Scenes)) {
			c.order(room, room.Token, fmt.Sprintf(`"type":"goToScene","scene":%d`, scene+1))
		}
		c.order(room, room.Token, fmt.Sprintf(`"type":"goToScene","scene":%d`, len(lesson.Scenes)))
		if isTraining {
			c.order(room, room.Token, `"type":"play"`)
		}
		return c.socketOf(room, room.Token)
	}, func(id int) string {
		return fmt.Sprintf(`{"type":"configure","id":"%d","rate":%.3f}`, id, 0.01+rand.Float64())
	}}
}
