package lab

import (
	"errors"
	"math"

	"github.com/chalknet/chalknet/demos"
)

// Gradients has the size of the gradient in each layer.
type Gradients struct {
	Epoch int `json:"epoch"`
	// Layers go from the input to the output. There are none without training points.
	Layers []LayerGradient `json:"layers"`
}

// LayerGradient is nn.LayerGradient as screens get it.
type LayerGradient struct {
	Size      float64 `json:"size"` // 0 if it overflows
	Overflows bool    `json:"overflows,omitempty"`
	Dead      int     `json:"dead,omitempty"`
	Saturated int     `json:"saturated,omitempty"`
}

func (l *Lab) gradients() *Gradients {
	gradients := &Gradients{Epoch: l.Epoch(), Layers: []LayerGradient{}}
	for _, measured := range l.current().LayerGradients() {
		layer := LayerGradient{Dead: measured.Dead, Saturated: measured.Saturated}
		// Screens show two digits, and these go out ten times a second. Rounding may itself overflow.
		size := Rounded(measured.Size, 4)
		if layer.Overflows = math.IsInf(size, 0); !layer.Overflows {
			layer.Size = size
		}
		gradients.Layers = append(gradients.Layers, layer)
	}
	return gradients
}

func (g *Gradients) check(setup demos.Setup) error {
	if g == nil {
		return nil
	}
	neurons := setup.Network.Widths()[1:]
	if !within(g.Epoch, lastEpoch+1) || g.Layers == nil || len(g.Layers) != 0 && len(g.Layers) != len(neurons) {
		return errors.New("the gradients do not fit the network")
	}
	for l, layer := range g.Layers {
		if layer.Size < 0 || !within(layer.Dead, neurons[l]+1) || !within(layer.Saturated, neurons[l]+1) {
			return errors.New("a layer's gradient has a negative size, or counts more neurons than the layer has")
		}
	}
	return nil
}
