package main

import "fmt"

type bar struct {
	name     string
	cpu, p99 float64
}

// drawChart keeps the servers' order, and picks out the first.
func drawChart(bars []bar) []byte {
	const left, top, row, perPercent = 150, 44, 28, 3.6
	svg := fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" width="700" height="%d" font-family="sans-serif" font-size="14" fill="#1d2330">
<rect width="100%%" height="100%%" fill="#fff"/>
<text x="12" y="24" font-weight="bold">The rush of 1,000 students: share of one core, and p99 from edit to screen</text>
`, top+row*len(bars)+6)
	colour := "#1d2330"
	for k, each := range bars {
		y, width := top+row*k, perPercent*each.cpu
		svg = fmt.Appendf(svg, `<text x="%d" y="%d" text-anchor="end">%s</text><rect x="%d" y="%d" width="%.0f" height="18" fill="%s"/><text x="%.0f" y="%d">%.0f%%, %.0f ms</text>
`, left-10, y+14, each.name, left, y, width, colour, left+width+8, y+14, each.cpu, each.p99)
		colour = "#aab1bd"
	}
	return append(svg, "</svg>\n"...)
}
