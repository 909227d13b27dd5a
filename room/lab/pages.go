package lab

import (
	"slices"

	"github.com/chalknet/chalknet/nn"
)

// Page is one stop of a walk. No walk has more than 21, however large the network.
type Page struct {
	Phase string `json:"phase"`
	Layer int    `json:"layer"`
	// Neuron is -1 where the page stands for the whole layer.
	Neuron int `json:"neuron"`
	Frame  int `json:"frame"` // which of the trace's frames screens draw
}

// The phases that the server itself must tell apart.
const (
	derivativePhase = "derivative"
	averagePhase    = "average"
	updatePhase     = "update"
	epochPhase      = "epoch"
)

// Up to this many hidden neurons get a page each.
const neuronPages = 6

func (w *walk) pages(focus Focus) []Page {
	return pagesFor(w.setup.Network, w.setup.Training.Loss, focus, w.batched != nil)
}

func pagesFor(shape nn.Shape, loss nn.Loss, focus Focus, isBatched bool) []Page {
	if focus.inMatrices() {
		layer, _, _ := shape.Locate(focus.Weight)
		return matrixPages(shape, loss, layer)
	}
	return numberPages(shape, isBatched)
}

func numberPages(shape nn.Shape, isBatched bool) []Page {
	var neurons, layers []Page
	for l, count := range shape.Hidden {
		layers = append(layers, Page{Layer: l, Neuron: -1})
		for j := range count {
			neurons = append(neurons, Page{Layer: l, Neuron: j})
		}
	}
	hidden := neurons
	if len(neurons) > neuronPages {
		hidden = layers
	}
	backwards := slices.Clone(hidden)
	slices.SortStableFunc(backwards, func(a, b Page) int { return b.Layer - a.Layer })

	output := []Page{{Layer: len(shape.Hidden), Neuron: -1}}
	ending := at(output, 2, "again")
	if isBatched {
		// P goes forward again with its own batch's weights, and the later batches get a page of their own.
		ending = slices.Concat(at(output, 1, "again"), at(output, 2, epochPhase))
	}
	return slices.Concat(
		at(hidden, 0, "forward"), at(output, 0, "forward", "cost", "delta"), at(backwards, 0, "hidden"),
		at(output, 0, derivativePhase, averagePhase), at(output, 1, updatePhase), ending,
	)
}

// matrixPages covers the output and one hidden layer: the chosen one, or else the last.
func matrixPages(shape nn.Shape, loss nn.Loss, chosen int) []Page {
	out := len(shape.Hidden)
	output, hidden := []Page{{Layer: out, Neuron: -1}}, []Page{{Layer: min(chosen, out-1), Neuron: -1}}
	if out == 0 {
		hidden = nil
	}
	outputBack := at(output, 0, "errors", "slopes", "deltas")
	if loss == nn.CrossEntropy {
		outputBack = at(output, 0, "errors", "deltas") // the slope cancels
	}
	both := slices.Concat(hidden, output)
	return slices.Concat(
		at(both, 0, "sums", "outputs"), outputBack, at(hidden, 0, "errors", "slopes", "deltas"),
		at(both, 0, "updates"), at(both, 1, "weights"), at(output, 2, "result"),
	)
}

// at returns the pages that take each place through the phases in turn.
func at(places []Page, frame int, phases ...string) []Page {
	var pages []Page
	for _, page := range places {
		for _, phase := range phases {
			page.Phase, page.Frame = phase, frame
			pages = append(pages, page)
		}
	}
	return pages
}
