package deck

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"regexp"
	"slices"
	"strings"

	"github.com/chalknet/chalknet/demos"
)

const none = -1

// How much of their words two pages must share to be one page, edited: in its place, and elsewhere.
const (
	similarInPlace   = 0.5
	similarElsewhere = 0.6
)

// Digits are left out, because one new page renumbers all that follow. Scripts with no spaces go by the character.
var word = regexp.MustCompile(`[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]|[^\PL\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]+`)

// signature is what a page is recognised by. A page that the teacher took out has only its fingerprint.
type signature struct {
	picture, fingerprint string
	words                []string
}

func (s signature) isTakenOut() bool { return s.picture == "" }

func signatureOf(page demos.Page) signature {
	return signature{page.Picture, fingerprint(page), wordsOf(page.Text)}
}

// wordsOf reads only the start of a page, so that a text which was shortened to fit the lesson is still recognised.
func wordsOf(text string) []string { return word.FindAllString(strings.ToLower(text), 100) }

// fingerprint is a hash of a page's words, or of its picture if it has none.
func fingerprint(page demos.Page) string {
	hash := sha256.Sum256([]byte(cmp.Or(strings.Join(wordsOf(page.Text), " "), page.Picture)))
	return hex.EncodeToString(hash[:4])
}

// alignment pairs the pages of two editions of a PDF, by their indices.
type alignment struct {
	newOf, oldOf []int  // or none
	hasMoved     []bool // for each new page
	alike        int    // how many pairs were found by their content, and not merely by their place
}

// align pairs pages that have the same picture, then the same words, then similar words, and then the same place.
func align(old, corrected []signature) alignment {
	a := alignment{newOf: slices.Repeat([]int{none}, len(old)), oldOf: slices.Repeat([]int{none}, len(corrected))}
	a.pairUnique(old, corrected, func(s signature) string { return s.picture })
	a.pairUnique(old, corrected, func(s signature) string { return s.fingerprint })

	similarity := similarities(old, corrected)
	a.pairInOrder(similarity, similarInPlace)
	a.pairAnywhere(similarity, similarElsewhere)
	for _, index := range a.newOf {
		if index != none {
			a.alike++
		}
	}
	a.hasMoved = a.pairInOrder(similarity, 0)
	return a
}

func (a *alignment) pair(i, j int) { a.newOf[i], a.oldOf[j] = j, i }

func (a *alignment) areFree(i, j int) bool { return a.newOf[i] == none && a.oldOf[j] == none }

// pairUnique pairs pages whose key no other page has, wherever they stand.
func (a *alignment) pairUnique(old, corrected []signature, key func(signature) string) {
	byKey := func(pages []signature, partners []int) map[string][]int {
		indices := map[string][]int{}
		for k, page := range pages {
			if partners[k] == none {
				indices[key(page)] = append(indices[key(page)], k)
			}
		}
		return indices
	}
	correctedByKey := byKey(corrected, a.oldOf)
	for key, indices := range byKey(old, a.newOf) {
		if len(indices) == 1 && len(correctedByKey[key]) == 1 {
			a.pair(indices[0], correctedByKey[key][0])
		}
	}
}

// pairInOrder finds the best run of pairs that keeps both orders, as diff does, and pairs the free pages in it that
// are similar enough. It returns which new pages are paired outside that run, and so have moved.
func (a *alignment) pairInOrder(similarity [][]float64, least float64) (hasMoved []bool) {
	const anchor = 1000 // outweighs any number of new pairs
	worth := func(i, j int) float64 {
		switch {
		case a.newOf[i] == j:
			return anchor
		case a.areFree(i, j) && similarity[i][j] >= least:
			return similarity[i][j] + 0.01
		}
		return -1
	}
	// best[i][j] is the most that the old pages from i on and the new pages from j on can be worth.
	best := make([][]float64, len(a.newOf)+1)
	for i := range best {
		best[i] = make([]float64, len(a.oldOf)+1)
	}
	for i := range slices.Backward(a.newOf) {
		for j := range slices.Backward(a.oldOf) {
			best[i][j] = max(best[i+1][j+1]+worth(i, j), best[i+1][j], best[i][j+1])
		}
	}
	hasMoved = make([]bool, len(a.oldOf))
	for j, i := range a.oldOf {
		hasMoved[j] = i != none
	}
	for i, j := 0, 0; i < len(a.newOf) && j < len(a.oldOf); {
		switch best[i][j] {
		case best[i+1][j+1] + worth(i, j):
			a.pair(i, j)
			hasMoved[j] = false
			i, j = i+1, j+1
		case best[i+1][j]:
			i++
		default:
			j++
		}
	}
	return hasMoved
}

// pairAnywhere pairs free pages that were both moved and edited, the most similar first.
func (a *alignment) pairAnywhere(similarity [][]float64, least float64) {
	type candidate struct{ i, j int }
	var candidates []candidate
	for i := range a.newOf {
		for j := range a.oldOf {
			if a.areFree(i, j) && similarity[i][j] >= least {
				candidates = append(candidates, candidate{i, j})
			}
		}
	}
	slices.SortStableFunc(candidates, func(x, y candidate) int { return cmp.Compare(similarity[y.i][y.j], similarity[x.i][x.j]) })
	for _, c := range candidates {
		if a.areFree(c.i, c.j) {
			a.pair(c.i, c.j)
		}
	}
}

// similarities compares each old page with each new one: 2 for the same picture, and else the share of words in common.
func similarities(old, corrected []signature) [][]float64 {
	sets := distinctiveWords(slices.Concat(old, corrected))
	table := make([][]float64, len(old))
	for i := range old {
		table[i] = make([]float64, len(corrected))
		for j := range corrected {
			switch {
			case old[i].picture == corrected[j].picture:
				table[i][j] = 2
			case old[i].fingerprint == corrected[j].fingerprint:
				table[i][j] = 1
			default:
				table[i][j] = shareInCommon(sets[i], sets[len(old)+j])
			}
		}
	}
	return table
}

// distinctiveWords returns each page's set of words, without those of a footer that is on most of the pages.
func distinctiveWords(pages []signature) []map[string]bool {
	sets, pagesWith := make([]map[string]bool, len(pages)), map[string]int{}
	withText := 0
	for k, page := range pages {
		sets[k] = map[string]bool{}
		withText += min(1, len(page.words))
		for _, w := range page.words {
			if !sets[k][w] {
				sets[k][w] = true
				pagesWith[w]++
			}
		}
	}
	for _, set := range sets {
		for w := range set {
			if pagesWith[w] > max(2, withText/2) { // two may be the editions of one page
				delete(set, w)
			}
		}
	}
	return sets
}

func shareInCommon(a, b map[string]bool) float64 {
	common := 0
	for w := range a {
		if b[w] {
			common++
		}
	}
	return 2 * float64(common) / float64(max(1, len(a)+len(b)))
}
