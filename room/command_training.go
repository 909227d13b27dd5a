package room

import (
	"encoding/json"
	"math/rand/v2"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/demos/strictjson"
	"github.com/chalknet/chalknet/room/refusal"
)

type loadScene struct{ scene demos.Scene }

func decodeLoad(data []byte) (command, error) {
	var request struct {
		envelope
		Scene json.RawMessage `json:"scene"`
	}
	if err := strictjson.Decode(data, &request); err != nil {
		return nil, malformed(err)
	}
	if len(request.Scene) == 0 || string(request.Scene) == "null" {
		return nil, refusal.Newf(refusal.Malformed, "Load needs a scene: a built-in name or a scene object.")
	}
	scene, err := ResolveScene(request.Scene)
	return loadScene{scene}, err
}

// ResolveScene is demos.Resolve with its error as a refusal.
func ResolveScene(value json.RawMessage) (demos.Scene, error) {
	scene, err := demos.Resolve(value)
	if err != nil {
		return scene, refusal.Newf(refusal.BadScene, "That scene cannot be used: %v.", err)
	}
	return scene, nil
}

func (l loadScene) apply(c *call) error {
	c.remember(reversal{scene: c.putAside()})
	c.lab.Load(l.scene)
	c.display.now.Ghost = "" // the class's curve was of another scene
	c.class.now.Controls = valueOr(l.scene.Controls, c.class.now.Controls)
	c.dropSceneQuestion()
	return c.turnToLab(nil)
}

// turnToLab gives the screens over to the lab, unless the command failed.
func (c *call) turnToLab(err error) error {
	if err == nil {
		c.display.now.Lobby, c.display.now.Spread = false, false
	}
	return err
}

type configure struct {
	envelope
	demos.Settings
}

func (s configure) apply(c *call) error {
	if s.Controls() == 0 {
		return refusal.Newf(refusal.Malformed, "Configure needs at least one setting.")
	}
	before := c.lab.Keep()
	err := c.lab.Configure(s.Settings)
	if now := c.lab.Setup(); err == nil && now.Network.Classes() != before.Setup.Network.Classes() {
		c.remember(reversal{scene: before}) // its labels may have changed too
	} else if err == nil && (!now.Network.Fits(before.Setup.Network) || now.Init != before.Setup.Init) {
		before.Points, before.Withheld = nil, nil
		c.remember(reversal{scene: before, networkOnly: true})
	}
	return err
}

type generate struct {
	envelope
	demos.RecipeChange
	Range []float64 `json:"range"`
}

func (g generate) apply(c *call) error {
	setup := c.lab.Setup()
	if len(g.Range) == len(setup.Range) {
		setup.Range = [2]float64(g.Range)
	} else if g.Range != nil {
		return refusal.Newf(refusal.Malformed, "A range is [low, high].")
	}
	scene, err := g.Scene(setup)
	switch {
	case err != nil:
		return refusal.Newf(refusal.OutOfRange, "Those points cannot be made: %v.", err)
	case c.room != nil:
		return loadScene{scene}.apply(c)
	case scene.Recipe.Count > c.mostPoints || g.Range != nil:
		return refusal.Newf(refusal.OutOfRange, "Your own lab keeps its range, and holds at most %d points.", c.mostPoints)
	}
	c.lab.Load(scene)
	return nil
}

type train struct {
	envelope
	Epochs *strictjson.Whole `json:"epochs"`
}

func (t train) apply(c *call) error {
	return c.turnToLab(c.lab.Train(int(valueOr(t.Epochs, demos.DefaultEpochs))))
}

type play struct {
	envelope
	Speed *strictjson.Whole `json:"speed"`
}

func (p play) apply(c *call) error { return c.turnToLab(c.lab.Play(int(valueOr(p.Speed, 1)))) }

type pause struct{ envelope }

func (pause) apply(c *call) error {
	c.lab.Pause()
	return nil
}

type step struct{ envelope }

func (step) apply(c *call) error {
	err := c.lab.Step()
	if err == nil && c.awaits(demos.WeightQuestion) {
		c.gradeStep()
	}
	return c.turnToLab(err)
}

type reset struct{ envelope }

func (reset) apply(c *call) error {
	return c.changeNetwork(false, func() error {
		c.lab.Reset()
		return nil
	})
}

type rewind struct {
	envelope
	Epoch *strictjson.Whole `json:"epoch"`
}

func (r rewind) apply(c *call) (err error) {
	if r.Epoch == nil {
		return refusal.Newf(refusal.Malformed, "Rewind needs the epoch to go to.")
	}
	c.job, err = c.lab.Rewind(int(*r.Epoch), c.erased.HoldsAsAbuse)
	return err
}

type setNeuron struct {
	envelope
	Layer  *strictjson.Whole `json:"layer"`
	Neuron *strictjson.Whole `json:"neuron"`
	W      []*float64        `json:"w"`
	B      *float64          `json:"b"`
}

func (s setNeuron) apply(c *call) error {
	if s.Layer == nil || s.Neuron == nil || s.W == nil && s.B == nil {
		return refusal.Newf(refusal.Malformed, "Setting a neuron needs its layer and neuron, and w, b or both.")
	}
	return c.changeNetwork(true, func() error { return c.lab.SetNeuron(int(*s.Layer), int(*s.Neuron), s.W, s.B) })
}

type reseed struct {
	envelope
	Seed *strictjson.Whole `json:"seed"`
}

func (r reseed) apply(c *call) error {
	// Short enough to read out, and never the start that is already there.
	const seeds = 99_999
	fresh := 1 + (max(c.lab.Setup().Seed, 0)+rand.Int64N(seeds-1))%seeds
	return c.changeNetwork(false, func() error {
		c.lab.Reseed(int64(valueOr(r.Seed, strictjson.Whole(fresh))))
		return nil
	})
}
