/**
 * The commands of TeX that stand for one sign, name or space. docs/slides.md lists them all, and a test holds it to that.
 * @typedef {"binary" | "relation" | "open" | "close" | "punctuation" | "operator" | "inner"} Role TeX spaces a part by its role.
 */

/**
 * Reads a list of commands, each followed by its value.
 * @param {string} list
 */
function table(list) {
  return new Map([...list.matchAll(/(\S+)\s+(\S+)/g)].map(([, name, value]) => [name, value]));
}

/** These are slanted, as Latin letters are. */
export const LETTERS = table(String.raw`
  \alpha α \beta β \gamma γ \delta δ \epsilon ϵ \varepsilon ε \zeta ζ \eta η \theta θ \vartheta ϑ \iota ι \kappa κ
  \lambda λ \mu μ \nu ν \xi ξ \pi π \rho ρ \varrho ϱ \sigma σ \varsigma ς \tau τ \upsilon υ \phi ϕ \varphi φ \chi χ
  \psi ψ \omega ω \imath ı \jmath ȷ`);

export const UPRIGHT = table(String.raw`
  \Gamma Γ \Delta Δ \Theta Θ \Lambda Λ \Xi Ξ \Pi Π \Sigma Σ \Upsilon Υ \Phi Φ \Psi Ψ \Omega Ω
  \partial ∂ \nabla ∇ \infty ∞ \ell ℓ \hbar ℏ \emptyset ∅ \varnothing ∅ \forall ∀ \exists ∃ \neg ¬ \lnot ¬ \top ⊤ \bot ⊥
  \intercal ⊺ \angle ∠ \triangle △ \square □ \checkmark ✓ \dagger † \prime ′ \degree ° \vdots ⋮ \ddots ⋱
  \R ℝ \N ℕ \Z ℤ \vert | \Vert ‖ \| ‖ \backslash \ \% % \$ $ \& & \# # \_ _`);

/** @type {[Role, Map<string, string>][]} */
export const SIGNS = [
  [
    "binary",
    table(String.raw`
      + + - − * ∗ \pm ± \mp ∓ \times × \cdot ⋅ \div ÷ \ast ∗ \star ⋆ \circ ∘ \bullet ∙ \odot ⊙ \oplus ⊕ \otimes ⊗
      \oslash ⊘ \cup ∪ \cap ∩ \setminus ∖ \land ∧ \wedge ∧ \lor ∨ \vee ∨ \bmod mod`),
  ],
  [
    "relation",
    table(String.raw`
      = = < < > > : : \lt < \gt > \le ≤ \leq ≤ \ge ≥ \geq ≥ \leqslant ⩽ \geqslant ⩾ \ne ≠ \neq ≠ \ll ≪ \gg ≫ \approx ≈
      \sim ∼ \simeq ≃ \cong ≅ \equiv ≡ \propto ∝ \coloneqq ≔ \triangleq ≜ \doteq ≐ \lesssim ≲ \gtrsim ≳ \prec ≺ \succ ≻
      \preceq ⪯ \succeq ⪰ \in ∈ \notin ∉ \ni ∋ \subset ⊂ \subseteq ⊆ \supset ⊃ \supseteq ⊇ \mid | \parallel ∥ \perp ⟂
      \to → \rightarrow → \gets ← \leftarrow ← \leftrightarrow ↔ \Rightarrow ⇒ \Leftarrow ⇐ \Leftrightarrow ⇔ \mapsto ↦
      \longrightarrow ⟶ \longleftarrow ⟵ \Longrightarrow ⟹ \Longleftrightarrow ⟺ \implies ⟹ \impliedby ⟸ \iff ⟺
      \uparrow ↑ \downarrow ↓ \nearrow ↗ \searrow ↘ \therefore ∴`),
  ],
  ["open", table(String.raw`( ( [ [ \{ { \lbrace { \langle ⟨ \lfloor ⌊ \lceil ⌈ \lvert | \lVert ‖`)],
  ["close", table(String.raw`) ) ] ] \} } \rbrace } \rangle ⟩ \rfloor ⌋ \rceil ⌉ \rvert | \rVert ‖ ! ! ? ?`)],
  ["punctuation", table(String.raw`, , ; ; \colon :`)],
  ["inner", table(String.raw`\dots … \ldots … \cdots ⋯`)],
];

export const LARGE_OPERATORS = table(String.raw`\sum ∑ \prod ∏ \bigcup ⋃ \bigcap ⋂ \int ∫ \iint ∬`);

export const FUNCTIONS =
  String.raw`\sin \cos \tan \cot \sec \csc \arcsin \arccos \arctan \sinh \cosh \tanh \exp \log \ln
  \lg \arg \dim \ker \deg \sgn`.split(/\s+/);

/** In a display, their scripts go under them. */
export const FUNCTIONS_WITH_LIMITS =
  String.raw`\lim \limsup \liminf \max \min \argmax \argmin \sup \inf \det \gcd \Pr`.split(" ");

/** In ems. */
export const SPACES = table(String.raw`\, 0.17 \: 0.22 \; 0.28 \! -0.17 ~ 0.28 \enspace 0.5 \quad 1 \qquad 2`);

export const ACCENTS = table(String.raw`\hat ^ \check ˇ \tilde ~ \bar ‾ \vec → \dot ˙ \ddot ¨`);

/** Marks as wide as what they are over or under. */
export const WIDE_MARKS = table(
  String.raw`\widehat ^ \widetilde ~ \overline ‾ \overbrace ⏞ \underline _ \underbrace ⏟`,
);

/** The height of a bracket, in ems. Each also has forms that end in l, r and m. */
export const BRACKET_SIZES = table(String.raw`\big 1.2 \Big 1.8 \bigg 2.4 \Bigg 3`);

export const FONTS = table(String.raw`
  \mathrm upright \mathit italic \mathbf bold \boldsymbol bold-italic \bm bold-italic \mathsf sans \mathtt mono
  \mathbb double-struck \mathcal script \mathscr script`);

export const TEXT_FONTS = table(String.raw`
  \text upright \textrm upright \mbox upright \textit italic \textbf bold \textsf sans \texttt mono`);

/** Unicode's first capital, small letter and digit of each alphabet, and the letters that it had placed elsewhere before. */
const ALPHABETS = {
  "double-struck": { starts: [0x1d538, 0x1d552, 0x1d7d8], elsewhere: table("C ℂ H ℍ N ℕ P ℙ Q ℚ R ℝ Z ℤ") },
  script: { starts: [0x1d49c, 0x1d4b6, 0x30], elsewhere: table("B ℬ E ℰ F ℱ H ℋ I ℐ L ℒ M ℳ R ℛ e ℯ g ℊ o ℴ") },
};

/**
 * @param {string} text
 * @param {keyof typeof ALPHABETS} alphabet
 */
export function inAlphabet(text, alphabet) {
  const { starts, elsewhere } = ALPHABETS[alphabet];
  return text.replace(/[A-Za-z0-9]/g, (character) => {
    const range = character >= "a" ? 1 : character >= "A" ? 0 : 2;
    const place = character.charCodeAt(0) - "Aa0".charCodeAt(range);
    return elsewhere.get(character) ?? String.fromCodePoint(starts[range] + place);
  });
}
