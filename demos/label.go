package demos

import (
	"cmp"
	"regexp"
	"strings"
)

var (
	// texSigns has the commands that are common in a heading. Any other is written as its name, as \log is.
	texSigns = pairsIn(`alpha α beta β gamma γ delta δ epsilon ϵ varepsilon ε zeta ζ eta η theta θ kappa κ lambda λ mu μ nu ν
		xi ξ pi π rho ρ sigma σ tau τ phi ϕ varphi φ chi χ psi ψ omega ω Gamma Γ Delta Δ Theta Θ Lambda Λ Pi Π Sigma Σ Phi Φ
		Psi Ψ Omega Ω partial ∂ nabla ∇ infty ∞ ell ℓ top ⊤ sum ∑ prod ∏ int ∫ sqrt √ pm ± times × cdot ⋅ odot ⊙ le ≤ leq ≤
		ge ≥ geq ≥ ne ≠ neq ≠ approx ≈ in ∈ to → rightarrow → gets ← leftarrow ← dots … ldots … cdots ⋯ | ‖`)
	// texLayout matches what only says how a formula looks.
	texLayout  = regexp.MustCompile(`\\(?:begin|end)\{[^}]*\}|\\(?:left|right|[bB]igg?[lr]?|math[a-z]+|text[a-z]*|operatorname|boldsymbol|bm|displaystyle|vec|[dt]?frac)\b|\\!`)
	texSpace   = regexp.MustCompile(`\\q?quad\b|\\[\\,;: ]|[~&]`)
	texHat     = regexp.MustCompile(`\\hat\s*(?:\{([^{}]*)\}|\s(\pL))`)
	texCommand = regexp.MustCompile(`\\(?:[a-zA-Z]+|.)`)
	// texFraction allows one level of braces within each half.
	texFraction = regexp.MustCompile(`\\[dt]?frac\s*\{((?:[^{}]|\{[^{}]*\})*)\}\s*\{((?:[^{}]|\{[^{}]*\})*)\}`)
	// texTerm matches braces around what needs no brackets.
	texTerm = regexp.MustCompile(`\{([\pL\pM\d._^]*|∂ ?[\pL\pM\d_]+|\([^(){}]*\))\}`)
)

func pairsIn(list string) map[string]string {
	pairs, words := map[string]string{}, strings.Fields(list)
	for k := 0; k < len(words); k += 2 {
		pairs[words[k]] = words[k+1]
	}
	return pairs
}

// PlainText returns runs as words for a menu or a button, where a formula cannot be set out.
func PlainText(runs []Run) string {
	var words strings.Builder
	for _, run := range runs {
		if run.TeX {
			run.Text = plainTeX(run.Text)
		}
		words.WriteString(run.Text)
	}
	return words.String()
}

func plainTeX(tex string) string {
	tex = texFraction.ReplaceAllString(tex, "{$1}/{$2}")
	tex = texHat.ReplaceAllString(tex, "{$1$2\u0302}")
	tex = texLayout.ReplaceAllString(texSpace.ReplaceAllString(tex, " "), "")
	tex = texCommand.ReplaceAllStringFunc(tex, func(command string) string { return cmp.Or(texSigns[command[1:]], command[1:]) })
	tex = texTerm.ReplaceAllString(texTerm.ReplaceAllString(tex, "$1"), "$1")
	return strings.Join(strings.Fields(strings.NewReplacer("{", "(", "}", ")").Replace(tex)), " ")
}
