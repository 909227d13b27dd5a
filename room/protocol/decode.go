package protocol

import (
	"encoding/json"
	"errors"
	"maps"
	"reflect"
	"slices"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/demos/strictjson"
	"github.com/chalknet/chalknet/frontend/i18n"
	"github.com/chalknet/chalknet/room/refusal"
)

// Command is a value of one of the CommandTypes.
type Command interface{ Head() Envelope }

// Envelope holds the fields that every command has.
type Envelope struct {
	Type string `json:"type"`
	ID   string `json:"id"`
	Own  bool   `json:"own"` // it is for the student's own lab
	// InScene, if set, is the id of the scene that the sender expects to be on show.
	InScene strictjson.Whole `json:"inScene"`
}

// Head implements Command.
func (e Envelope) Head() Envelope { return e }

// CommandType is a row of CommandTypes.
type CommandType struct {
	Go      reflect.Type
	needs   Power
	control demos.Controls
	decode  func(data []byte) (Command, error)
}

const (
	notInOwnLabs demos.Controls = 0
	// bySetting stands for whichever controls a command's settings use.
	bySetting = ^notInOwnLabs
)

func define[C Command](needs Power, control demos.Controls) CommandType {
	required := slices.DeleteFunc(reflect.VisibleFields(reflect.TypeFor[C]()), func(f reflect.StructField) bool { return !IsRequired(f) })
	return CommandType{reflect.TypeFor[C](), needs, control, func(data []byte) (Command, error) {
		var command C
		if err := strictjson.Decode(data, &command); err != nil {
			return nil, malformed(err)
		}
		for _, field := range required {
			if reflect.ValueOf(&command).Elem().FieldByIndex(field.Index).IsZero() {
				return nil, missing(field.Tag.Get("json"))
			}
		}
		var err error
		if files, hasFiles := any(&command).(interface{ resolve() error }); hasFiles {
			err = files.resolve()
		}
		return command, err
	}}
}

// IsRequired reports whether a command is refused without that field.
func IsRequired(field reflect.StructField) bool { return field.Tag.Get("required") != "" }

// ReadEnvelope returns an error if the command has no id to answer it by.
func ReadEnvelope(data []byte) (head Envelope, _ error) {
	// Unlike strictjson, this finds the id even after a field of the wrong type, and takes
	// none from a command that was cut off, whose refusal must not be kept as its answer.
	type lenient struct {
		*Envelope
		InScene any `json:"inScene"`
	}
	_ = json.Unmarshal(data, &lenient{Envelope: &head})
	if head.ID != "" && len(head.ID) <= MaxIDBytes {
		return head, nil
	}
	if err := strictjson.DecodeKnown(data, &head); err != nil {
		return head, malformed(err)
	}
	return head, refusal.New(refusal.Malformed, "command.noId", "most", MaxIDBytes)
}

// Decode returns a command, if the role may send it. It is safe on any goroutine, so that a large scene holds up no room.
func Decode(role Role, head Envelope, data []byte) (Command, error) {
	kind, isKnown := CommandTypes[head.Type]
	switch {
	case !isKnown:
		return nil, refusal.New(refusal.Malformed, "command.unknown", "type", i18n.Clip(head.Type), "types", slices.Sorted(maps.Keys(CommandTypes)))
	case role == Projector:
		return nil, refusal.New(refusal.Forbidden, "command.projector")
	case head.Own && role != Student:
		return nil, refusal.New(refusal.Forbidden, "command.ownLabOfStaff")
	case head.Own && kind.control == notInOwnLabs:
		return nil, refusal.New(refusal.Forbidden, "command.notInOwnLab")
	case role == Learner:
		if !learnerMaySend(head.Type) {
			return nil, refusal.New(refusal.Forbidden, "command.teacherOnly")
		}
	case kind.needs == toLearn:
		return nil, refusal.New(refusal.Forbidden, "command.homeworkOnly")
	case !head.Own && !role.Has(kind.needs):
		return nil, refusal.New(refusal.Forbidden, "command.teacherOnly")
	}
	return kind.decode(data)
}

// ControlsOf returns the controls that a student needs, to send a command to their own lab.
func ControlsOf(command Command) demos.Controls {
	if settings, hasSettings := command.(interface{ Controls() demos.Controls }); hasSettings {
		return settings.Controls()
	}
	return CommandTypes[command.Head().Type].control
}

func missing(field string) error {
	return refusal.New(refusal.Malformed, "command.missingField", "field", field)
}

func malformed(err error) error {
	if _, isTyped := errors.AsType[*strictjson.NotWholeError](err); isTyped { // a form can send this
		return refusal.New(refusal.Malformed, "command.badNumber", "cause", demos.InPlainWords(err))
	}
	return refusal.New(refusal.Malformed, "command.unreadable", "cause", err)
}

func (l *Load) resolve() (err error) {
	if string(l.Scene) == "null" {
		return missing("scene")
	}
	l.Resolved, err = ResolveScene(l.Scene)
	return err
}

func (e *EditLesson) resolve() error {
	refused := e.LessonFile.resolve()
	if refused == nil {
		return nil
	}
	draft, err := demos.ReadDraft(e.Lesson)
	if err != nil {
		return refused
	}
	if _, err := draft.Outline(); err != nil {
		return refused
	}
	e.Resolved, e.Mistake = draft, refused
	return nil
}

func (f *LessonFile) resolve() (err error) {
	f.IsBuiltIn = f.Lesson[0] == '"'
	f.Resolved, err = ResolveLesson(f.Lesson)
	return err
}

// ResolveScene is demos.Resolve with its error as a refusal.
func ResolveScene(value json.RawMessage) (demos.Scene, error) {
	scene, err := demos.Resolve(value)
	if err != nil {
		return scene, refusal.New(refusal.BadScene, "command.badScene", "cause", err)
	}
	return scene, nil
}

// ResolveLesson is demos.ResolveLesson with its error as a refusal.
func ResolveLesson(value json.RawMessage) (*demos.Lesson, error) {
	lesson, err := demos.ResolveLesson(value)
	if err != nil {
		return nil, refusal.New(refusal.BadLesson, "command.badLesson", "cause", err)
	}
	return lesson, nil
}

// ValueOr returns the value of an optional field.
func ValueOr[T any](given *T, otherwise T) T {
	if given == nil {
		return otherwise
	}
	return *given
}
