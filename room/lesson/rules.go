package lesson

import (
	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/demos/strictjson"
	"github.com/chalknet/chalknet/room/protocol"
)

// Rules is what students may do in one scene, beside its mode.
type Rules struct {
	Quota    int            `json:"quota"`
	Task     string         `json:"task,omitempty"` // empty for training points
	Colours  bool           `json:"colours,omitempty"`
	Pattern  string         `json:"pattern,omitempty"`
	Controls demos.Controls `json:"controls"`
}

// With returns the rules after a change.
func (r Rules) With(change demos.Rules) Rules {
	task := protocol.ValueOr(change.Task, r.Task)
	if task == demos.PointsTask {
		task = ""
	}
	return Rules{
		Task:    task,
		Quota:   int(protocol.ValueOr(change.Quota, strictjson.Whole(r.Quota))),
		Colours: protocol.ValueOr(change.Colours, r.Colours), Pattern: protocol.ValueOr(change.Pattern, r.Pattern),
		Controls: protocol.ValueOr(change.Controls, r.Controls),
	}
}

// RulesOf returns the rules that a scene begins with, however it is reached. A quota holds for the scenes after the one
// that names it. So do controls, but only for scenes that are written to explore: elsewhere the room's own apply.
func RulesOf(l *demos.Lesson, scene int, room Rules) Rules {
	part := l.Parts[scene-1]
	for _, earlier := range l.Parts[:scene-1] {
		inherited := demos.Rules{Quota: earlier.Quota}
		if controls := controlsOf(earlier); *part.Mode == demos.Explore && controls != nil && *controls != 0 {
			inherited.Controls = controls
		}
		room = room.With(inherited)
	}
	part.Controls = controlsOf(part)
	return room.With(part.Rules)
}

func controlsOf(part demos.Part) *demos.Controls {
	if part.Controls == nil && part.Scene != nil {
		return part.Scene.Controls
	}
	return part.Controls
}
