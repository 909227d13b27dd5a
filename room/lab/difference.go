package lab

import (
	"reflect"

	"github.com/chalknet/chalknet/demos"
)

// savedParts is a set of the large fields of a saved lab, with a bit for each in the order of largeParts.
type savedParts uint

func (s *Saved) largeParts() []any {
	return []any{&s.Setup, &s.Given, &s.Points, &s.State, &s.Curve, &s.Pinned, &s.Trail}
}

// Without returns a small copy that leaves out whatever is the same in a base, and is of no use until With has put that back.
// It keeps what screens show, with a thinner curve, but not the means to rewind.
func (s *Saved) Without(base *Saved) *Saved {
	const curveSamples = 96
	small := *s
	small.Setup.Title, small.Setup.Notes, small.Setup.HasTeX = base.Setup.Title, base.Setup.Notes, base.Setup.HasTeX
	if !s.Focus.Walking {
		small.Past = nil
	}
	theirs := base.largeParts()
	for k, part := range small.largeParts() {
		if reflect.DeepEqual(part, theirs[k]) {
			reflect.ValueOf(part).Elem().SetZero()
			small.LeftOut |= 1 << k
		}
	}
	if len(small.Curve) > curveSamples {
		small.Curve = small.Curve.thinnedTo(curveSamples)
	}
	if s.Focus.View != demos.SurfaceView && s.Focus.ReturnTo != demos.SurfaceView {
		small.Trail = nil
	}
	return &small
}

// With returns the lab that Without was called on, given the same base.
func (s *Saved) With(base *Saved) *Saved {
	whole, theirs := *s, base.largeParts()
	for k, part := range whole.largeParts() {
		if s.LeftOut&(1<<k) != 0 {
			reflect.ValueOf(part).Elem().Set(reflect.ValueOf(theirs[k]).Elem())
		}
	}
	whole.LeftOut = 0
	return &whole
}
