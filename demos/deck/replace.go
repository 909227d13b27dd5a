package deck

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/demos/strictjson"
	"github.com/chalknet/chalknet/frontend/i18n"
)

// Replace puts a corrected PDF's pages in place of the earlier ones. A scene keeps all but its page, and the scenes
// that follow a page go on following it. The file must be of the newest version.
func Replace(file []byte, pdf PDF) ([]byte, Changes, error) {
	l, err := readLesson(file)
	if err != nil {
		return nil, Changes{}, err
	}
	editions := l.editions(pdf)
	if len(editions) == 0 {
		return Insert(file, len(l.scenes), pdf)
	} else if len(editions) > 1 && editions[0].likeness == 0 {
		return nil, Changes{}, i18n.New("pdf.correctsNone")
	}
	old := editions[0]
	pages := l.record(old.deck, pdf)

	opening, sections := l.sections(old.deck)
	changes := old.update(sections, pages, file)
	sections, changes.Added = old.arrange(sections, pages)
	l.scenes = opening
	for _, s := range sections {
		l.scenes = append(l.scenes, s.scenes...)
	}
	file, err = l.write(pages)
	return file, changes, err
}

// edition is one of the lesson's PDFs as it was, aligned with the new one.
type edition struct {
	deck strictjson.Whole
	// places holds where each of its pages stood in it, from 0.
	places map[pageKey]int
	pages  []signature
	alignment
	likeness int
}

// pageKey is the same for copies of one page, and tells pages apart even if they were written by hand with no number.
type pageKey struct {
	number  strictjson.Whole
	picture string
}

func keyOf(page *demos.Page) pageKey { return pageKey{page.Number, page.Picture} }

// editions returns the lesson's PDFs, with the one that is most like the new one first.
func (l *lesson) editions(pdf PDF) (editions []edition) {
	inUse := map[strictjson.Whole][]*demos.Page{}
	for _, s := range l.scenes {
		if s.page != nil {
			inUse[s.page.Deck] = append(inUse[s.page.Deck], s.page)
		}
	}
	corrected := make([]signature, len(pdf.Pages))
	for k, page := range pdf.Pages {
		corrected[k] = signatureOf(page)
	}
	for _, deck := range slices.Sorted(maps.Keys(inUse)) {
		e, remembered := edition{deck: deck, places: map[pageKey]int{}}, l.decks[key(deck)]
		e.recall(inUse[deck], remembered.Pages)
		e.alignment = align(e.pages, corrected)
		// The name decides only between PDFs that have as many pages in common with the new one.
		if e.likeness = 2 * e.alike; pdf.Name != "" && remembered.Name == pdf.Name {
			e.likeness++
		}
		editions = append(editions, e)
	}
	slices.SortStableFunc(editions, func(a, b edition) int { return cmp.Compare(b.likeness, a.likeness) })
	return editions
}

// recall lists the PDF's pages in its own order. Of those that the teacher took out, only fingerprints are left.
func (e *edition) recall(inUse []*demos.Page, fingerprints []string) {
	slices.SortStableFunc(inUse, func(a, b *demos.Page) int { return cmp.Compare(a.Number, b.Number) })
	next := 0 // of the fingerprints
	takenOutBefore := func(end int) {
		for ; next < min(end, len(fingerprints), demos.MaxParts); next++ {
			e.pages = append(e.pages, signature{fingerprint: fingerprints[next]})
		}
	}
	for _, page := range inUse {
		if _, isCopy := e.places[keyOf(page)]; !isCopy {
			takenOutBefore(int(page.Number) - 1)
			next, e.places[keyOf(page)] = max(next, int(page.Number)), len(e.pages)
			e.pages = append(e.pages, signatureOf(*page))
		}
	}
	takenOutBefore(len(fingerprints))
}

// section is a page's scene and the teacher's scenes that follow it.
type section struct {
	scenes []scene
	// page is the index of its page in the new PDF, or none.
	page int
}

// sections splits the lesson at each page. The opening is what comes before the deck's first.
func (l *lesson) sections(deck strictjson.Whole) (opening []scene, sections []section) {
	first := slices.IndexFunc(l.scenes, func(s scene) bool { return s.isFrom(deck) })
	var leader *demos.Page
	for _, s := range l.scenes[first:] {
		if s.page != nil && (leader == nil || *s.page != *leader) {
			leader, sections = s.page, append(sections, section{page: none})
		}
		last := &sections[len(sections)-1]
		last.scenes = append(last.scenes, s)
	}
	return slices.Clone(l.scenes[:first]), sections
}

// update gives each of the deck's scenes its new page, or takes its page away.
func (e edition) update(sections []section, pages []demos.Page, file []byte) (changes Changes) {
	for place, index := range e.newOf {
		switch {
		case e.pages[place].isTakenOut():
		case index == none:
			changes.Removed++
		case pages[index].Picture != e.pages[place].picture:
			changes.Changed++
		}
	}
	parts := demos.StoredLesson(file).Parts
	at := len(parts) // where the scene stands in the lesson
	for _, s := range sections {
		at -= len(s.scenes)
	}
	for k := range sections {
		var kept []scene
		for _, s := range sections[k].scenes {
			if !s.isFrom(e.deck) {
				kept = append(kept, s)
			} else if index := e.newOf[e.places[keyOf(s.page)]]; index != none {
				kept, sections[k].page = append(kept, scene{s.written, &pages[index]}), index
			} else if rest, hasWork := withoutPage(s, parts[at]); hasWork {
				kept = append(kept, rest)
			}
			at++
		}
		sections[k].scenes = kept
	}
	return changes
}

// withoutPage returns what is left of a scene, and whether any of that is the teacher's work.
func withoutPage(s scene, part demos.Part) (_ scene, hasWork bool) {
	fields := s.fields()
	delete(fields, "page")
	for name, value := range fields {
		hasWork = hasWork || name != "id" && !slices.Contains([]string{`""`, "null", "[]", "{}"}, string(encode(value)))
	}
	if part.Problem == nil && !part.HasLab() {
		fields["panels"] = json.RawMessage("[]") // or else a scene with no slide would show a network
	}
	return scene{written: encode(fields)}, hasWork
}

// arrange puts each page that is new, or that has moved within the PDF, after the page before it.
// The rest stay in the teacher's order.
func (e edition) arrange(sections []section, pages []demos.Page) (_ []section, added int) {
	find := func(page int) int { return slices.IndexFunc(sections, func(s section) bool { return s.page == page }) }
	previous := none
	for index, place := range e.oldOf {
		placed := section{[]scene{newScene(&pages[index])}, index}
		switch at := find(index); {
		case at >= 0 && !e.hasMoved[index]:
			previous = index
			continue
		case at >= 0:
			placed = sections[at]
			sections = slices.Delete(sections, at, at+1)
		case place != none && e.pages[place].fingerprint == fingerprint(pages[index]):
			continue // the teacher took this page out, and it has not changed
		default:
			added++
		}
		after := -1
		if previous != none {
			after = find(previous)
		}
		sections, previous = slices.Insert(sections, after+1, placed), index
	}
	return sections, added
}
