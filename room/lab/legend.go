package lab

import "github.com/chalknet/chalknet/demos"

// SetLegend gives the axes and the classes other names and units.
func (l *Lab) SetLegend(legend *demos.Legend) { l.setup.Legend, l.unsent.setup = legend, true }
