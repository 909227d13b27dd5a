package classroom

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/chalknet/chalknet/nn"
	"github.com/chalknet/chalknet/room/lab"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
)

const pinRun = `"type":"pinRun"`

func (c *lecture) trainAndPin(epochs int) {
	c.as(c.teacher, `"type":"train","epochs":%d`, epochs)
	c.finishRun()
	c.teach(pinRun)
}

func (c *lecture) expectSlots(want ...int) {
	c.t.Helper()
	var slots []int
	for _, pin := range c.view.Pinned {
		slots = append(slots, pin.Slot)
	}
	if !slices.Equal(slots, want) {
		c.t.Fatalf("screens have the pins %v, want %v", slots, want)
	}
}

func TestFourRunsArePinnedOnceEachAndKeepTheirSlots(t *testing.T) {
	c := newLecture(t, `"xor"`, ``)
	c.trainAndPin(1000)
	c.teach(pinRun)
	first := c.view.Pinned[0]
	if got, want := c.view.PinSummaries(), (lab.PinSummary{Epoch: 1000, Cost: c.lab.Score().Cost}); !slices.Equal(got, []lab.PinSummary{want}) {
		t.Errorf("scripts are told %v, want %v", got, want)
	}
	if size := len(protocol.Line(first)); size > 3500 || first.Curve[0] != c.view.Curve[0] || first.Curve[len(first.Curve)-1].Cost != c.view.Frame.Cost {
		t.Errorf("the pin takes %d bytes, and its curve is %v", size, first.Curve)
	}
	c.refuse(refusal.OutOfRange, c.teacher, pinRun+`,"label":"`+strings.Repeat("é", 61)+`"`)
	c.teach(pinRun+`,"label":" <b>\n named "`, `"type":"configure","hidden":[2]`)
	c.trainAndPin(5)
	c.trainAndPin(5)
	c.teach(pinRun, `"type":"reset"`)
	c.refuse(refusal.Full, c.teacher, pinRun)
	c.refuse(refusal.NotFound, c.teacher, `"type":"unpinRun","pin":4`)
	if label := c.view.Pinned[1].Label; label != "<b> named" {
		t.Errorf("the label is %q", label)
	}
	c.teach(`"type":"unpinRun","pin":1`)
	c.restart()
	c.teach(pinRun)
	c.expectSlots(0, 2, 3, 1)
	c.teach(`"type":"load","scene":{}`)
	c.expectSlots()
	c.refuse(refusal.NoPoints, c.teacher, pinRun)
	c.teach(`"type":"undo"`)
	c.expectSlots(0, 2, 3, 1)
}

func TestPinningDuringTrainingAndUndoingItLoseNoEpoch(t *testing.T) {
	c := newLecture(t, `"xor"`, ``)
	c.teach(`"type":"play"`)
	for _, frames := range []int{10, 5, 60} { // the second press is part of a double press
		c.runFor(frames)
		c.teach(pinRun)
	}
	c.expectSlots(0, 1)
	c.runFor(25)
	c.teach(`"type":"undo"`)
	c.expectSlots(0)
	c.teach(`"type":"redo"`)
	if pins := c.view.PinSummaries(); !c.view.Run.Running || c.view.Frame.Epoch != 100 || pins[0].Epoch != 15 || pins[1].Epoch != 75 {
		t.Errorf("at epoch %d with %+v and the pins %v", c.view.Frame.Epoch, c.view.Run, pins)
	}
}

func TestAPinSaysHowItWasTrainedAndWhenItsPointsAreGone(t *testing.T) {
	c := newLecture(t, `"xor"`, ``)
	c.teach(`"type":"configure","rate":0.5`, `"type":"train","epochs":20`)
	c.finishRun()
	c.teach(`"type":"configure","optimizer":"momentum"`, pinRun)
	c.trainAndPin(20)
	c.teach(`"type":"rewind","epoch":10`, pinRun)
	for k, want := range []struct {
		nn.Optimizer
		isMixed bool
		end     uint32
	}{{nn.SGD, false, 20}, {nn.Momentum, true, 40}, {nn.SGD, false, 10}} {
		if pin := c.view.Pinned[k]; pin.Setup.Training.Optimizer != want.Optimizer || pin.Mixed != want.isMixed || pin.Curve[len(pin.Curve)-1].Epoch != want.end {
			t.Errorf("pin %d is %s", k, protocol.Line(pin))
		}
	}
	c.teach(`"type":"addPoint","x1":0.1,"x2":0.2,"y":1`)
	if pin := c.view.Pinned[0]; !pin.OtherPoints || pin.OtherTestPoints {
		t.Errorf("after a new point the pin is %s", protocol.Line(pin))
	}
	if c.teach(`"type":"undo"`); c.view.Pinned[0].OtherPoints {
		t.Error("the points are back, but the pin does not say so")
	}
}

func TestAnEarlyStopsPinKnowsItsBestEpoch(t *testing.T) {
	c := newLecture(t, `"held-out"`, ``)
	c.teach(`"type":"configure","stop":"held-out"`)
	c.trainAndPin(1000)
	if pin := c.view.Pinned[0]; pin.Best == 0 || pin.Best+100 != int(pin.Frame.Epoch) || pin.Curve[0].HeldOut == 0 {
		t.Errorf("the pin is %s", protocol.Line(pin))
	}
}

func TestAStudentsPinsAreJournalledOnceAndTheirLabelsStayPrivate(t *testing.T) {
	c := newLecture(t, `"xor"`, ``)
	c.teach(pinRun+`,"label":"ours"`, `"type":"setRules","mode":"explore"`)
	labs, student := c.shown().labs, c.students[0].Number
	own := labs.Base.Copy(nil)
	store := func() []byte {
		must(0, c.StoreOwnLab(labs, student, own.VariantOf(labs.Base)))
		c.commit(false)
		return protocol.Line(c.records[len(c.records)-1])
	}
	if record := store(); bytes.Contains(record, []byte("ours")) {
		t.Errorf("the class's pin is stored again in %s", record)
	}
	must(0, own.PinRun("rude"))
	store()
	own.Reseed(7)
	if record := store(); bytes.Contains(record, []byte("rude")) {
		t.Errorf("unchanged pins are stored again in %s", record)
	}
	c.restart()
	if pins := variantsOf(c.shown().labs)[student].Pinned; len(pins) != 2 || pins[1].Label != "rude" {
		t.Errorf("after a restart the student has %s", protocol.Line(pins))
	}
	c.teach(`"type":"showLab"`)
	if pins := c.view.PinSummaries(); len(pins) != 2 || pins[0].Label != "ours" || pins[1].Label != "" {
		t.Errorf("the class sees %v", pins)
	}
}

func TestAnUploadWithAnImpossiblePinIsRefused(t *testing.T) {
	c := newLecture(t, `"xor"`, ``)
	c.trainAndPin(5)
	for name, spoil := range map[string]func(*lab.Pin){
		"nothing": func(*lab.Pin) {},
		"slot":    func(p *lab.Pin) { p.Slot = lab.MaxPins },
		"label":   func(p *lab.Pin) { p.Label = strings.Repeat("x", 61) },
		"shape":   func(p *lab.Pin) { p.Setup.Network.Hidden = []int{7} },
		"range":   func(p *lab.Pin) { p.Setup.Range = [2]float64{} },
		"curve":   func(p *lab.Pin) { p.Curve[0].Cost = -1 },
		"cost":    func(p *lab.Pin) { p.Cost = -1 },
	} {
		var upload protocol.Update
		must(0, json.Unmarshal(protocol.Line(c.view.Snapshot()), &upload))
		spoil(&upload.Pinned[0])
		if err := new(protocol.View).ApplyChecked(upload); (err == nil) != (name == "nothing") {
			t.Errorf("spoiling its %s gives %v", name, err)
		}
	}
}

func TestGeneratingPointsKeepsThePinsAndTheAnalysisOnShow(t *testing.T) {
	c := newLecture(t, `{"data":{"generate":{"shape":"xor","count":12}},"show":{"view":"gradients"}}`, ``)
	c.trainAndPin(5)
	for _, view := range []string{"evaluation", "network"} {
		c.teach(`"type":"focus","view":"`+view+`"`, `"type":"generate","shape":"four-clusters"`)
		if c.expectSlots(0); c.view.Focus.View != view || !c.view.Pinned[0].OtherPoints {
			t.Errorf("from %s, screens show %s with the pin %s", view, c.view.Focus.View, protocol.Line(c.view.Pinned[0]))
		}
	}
}
