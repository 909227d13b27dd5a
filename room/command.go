package room

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/demos/strictjson"
	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/refusal"
)

// command is one decoded request. apply must change everything or nothing.
type command interface {
	apply(c *call) error
}

// call is what a command works on.
type call struct {
	*state
	room      *Room // nil in a student's own lab
	from      Member
	answer    Answer
	job       lab.Job // set by a command whose work is too heavy for the room's goroutine
	forOwnLab command // set by a command that is for the sender's own lab
	onceSaved func()
}

// power is how much a role may do. Each includes those before it.
type power int

const (
	toWatch power = iota
	toContribute
	toDrive // the lab
	toTeach
)

var powers = map[Role]power{Projector: toWatch, Student: toContribute, Guest: toDrive, Teacher: toTeach}

type commandType struct {
	needs power
	// control must be allowed for a student to send it to their own lab. With none, they never may.
	control demos.Controls
	decode  func(data []byte) (command, error)
}

// bySetting stands for whichever controls a command's settings use.
const bySetting = ^demos.Controls(0)

// commandTypes is the one list of what may be asked of a room, and by whom.
var commandTypes = map[string]commandType{
	"addPoint":        {needs: toContribute, control: demos.PointsControl, decode: decode[addPoint]},
	"editPoint":       {needs: toContribute, control: demos.PointsControl, decode: decode[editPoint]},
	"deletePoint":     {needs: toContribute, control: demos.PointsControl, decode: decode[deletePoint]},
	"clearPoints":     {needs: toDrive, decode: decode[clearPoints]},
	"load":            {needs: toDrive, decode: decodeLoad},
	"configure":       {needs: toDrive, control: bySetting, decode: decode[configure]},
	"generate":        {needs: toDrive, control: bySetting, decode: decode[generate]},
	"addPoints":       {needs: toDrive, decode: decode[addPoints]},
	"train":           {needs: toDrive, control: demos.TrainControl, decode: decode[train]},
	"play":            {needs: toDrive, control: demos.TrainControl, decode: decode[play]},
	"pause":           {needs: toDrive, control: demos.TrainControl, decode: decode[pause]},
	"step":            {needs: toDrive, control: demos.StepControl, decode: decode[step]},
	"reset":           {needs: toDrive, control: demos.ResetControl, decode: decode[reset]},
	"reseed":          {needs: toDrive, control: demos.ResetControl, decode: decode[reseed]},
	"rewind":          {needs: toDrive, decode: decode[rewind]},
	"setNeuron":       {needs: toDrive, control: demos.HandControl, decode: decode[setNeuron]},
	"turn":            {needs: toDrive, control: demos.StepControl, decode: decode[turn]},
	"focus":           {needs: toDrive, control: demos.StepControl, decode: decode[focus]},
	"checkGradient":   {needs: toDrive, decode: decode[checkGradient]},
	"endWalk":         {needs: toDrive, control: demos.StepControl, decode: decode[endWalk]},
	"setRules":        {needs: toTeach, decode: decode[setRules]},
	"vote":            {needs: toContribute, decode: decode[vote]},
	"undo":            {needs: toDrive, decode: decode[undo]},
	"redo":            {needs: toDrive, decode: decode[redo]},
	"loadClassPoints": {needs: toDrive, decode: decode[loadClassPoints]},
	"eraseRegion":     {needs: toTeach, decode: decode[eraseRegion]},
	"removeStudent":   {needs: toTeach, decode: decode[removeStudent]},
	"readmit":         {needs: toTeach, decode: decode[readmit]},
	"removeNewcomers": {needs: toTeach, decode: decode[removeNewcomers]},
	"ask":             {needs: toTeach, decode: decode[askQuestion]},
	"reveal":          {needs: toTeach, decode: decode[reveal]},
	"showAnswer":      {needs: toTeach, decode: decode[showAnswer]},
	"askAgain":        {needs: toTeach, decode: decode[askAgain]},
	"dismiss":         {needs: toTeach, decode: decode[dismiss]},
	"point":           {needs: toTeach, decode: decode[pointAt]},
	"show":            {needs: toDrive, decode: decode[show]},
	"copyLab":         {needs: toTeach, decode: decode[copyLab]},
	"showLab":         {needs: toTeach, decode: decode[showLab]},
	"loadLesson":      {needs: toTeach, decode: decodeLoadLesson},
	"editLesson":      {needs: toTeach, decode: decodeEditLesson},
	"goToScene":       {needs: toTeach, decode: decode[goToScene]},
	"next":            {needs: toTeach, decode: decode[next]},
	"bookmark":        {needs: toTeach, decode: decode[bookmark]},
	"reopen":          {needs: toTeach, decode: decode[reopen]},
	"end":             {needs: toTeach, decode: decode[end]},
}

// envelope holds the fields that every command has.
type envelope struct {
	Type string `json:"type"`
	ID   string `json:"id"`
	Own  bool   `json:"own"` // it is for the student's own lab
}

// MaxCommandBytes returns the size of the largest command that a role may send.
func MaxCommandBytes(role Role) int64 {
	switch role {
	case Teacher:
		return demos.MaxSceneBytes
	case Guest:
		return 512 << 10 // enough for any scene that Chalknet itself saves
	default:
		return 16 << 10
	}
}

func parse(role Role, head envelope, data []byte) (command, error) {
	kind, known := commandTypes[head.Type]
	switch {
	case !known:
		names := strings.Join(slices.Sorted(maps.Keys(commandTypes)), ", ")
		return nil, refusal.Newf(refusal.Malformed, "There is no command of type %.40q. The types are %s.", head.Type, names)
	case role == Projector:
		return nil, refusal.Newf(refusal.Forbidden, "The projector's link can only watch.")
	case head.Own && role != Student:
		return nil, refusal.Newf(refusal.Forbidden, "Only students have labs of their own.")
	case head.Own:
		return decodeOwn(kind, data)
	case powers[role] < kind.needs:
		return nil, refusal.Newf(refusal.Forbidden, "Only the teacher can do that.")
	}
	return kind.decode(data)
}

func decode[C command](data []byte) (command, error) {
	var request C
	if err := strictjson.Decode(data, &request); err != nil {
		return nil, malformed(err)
	}
	return request, nil
}

func malformed(err error) *refusal.Error {
	if _, isTyped := errors.AsType[*strictjson.NotWholeError](err); isTyped { // a form can send this
		return refusal.Newf(refusal.Malformed, "That cannot be done: %v.", demos.InPlainWords(err))
	}
	return refusal.Newf(refusal.Malformed, "That command could not be read: %v.", err)
}
