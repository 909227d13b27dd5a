// Package deck puts the pages of a PDF into a lesson's file, and puts a corrected PDF's pages in their place.
// It changes nothing else in the file, which may have mistakes.
package deck

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/demos/strictjson"
	"github.com/chalknet/chalknet/frontend/i18n"
)

// maxTextBytes leaves half of a lesson's file for the teacher's own work.
const maxTextBytes = demos.MaxLessonBytes / 2

// PDF is a file's name and its pages.
type PDF struct {
	Name  string
	Pages []demos.Page
}

// Changes counts the pages that a lesson gained, that look different now, and that it lost.
type Changes struct {
	Added   int `json:"added"`
	Changed int `json:"changed"`
	Removed int `json:"removed"`
}

// NewLesson returns a lesson with a scene for each page. With no title, it takes the file's name or its first words.
func NewLesson(title string, pdf PDF) ([]byte, error) {
	fromName := strings.TrimSpace(strings.ReplaceAll(strings.TrimSuffix(pdf.Name, path.Ext(pdf.Name)), "_", " "))
	title = fmt.Sprintf("%.*s", demos.MaxTitle, cmp.Or(title, fromName, demos.Slide{Page: &pdf.Pages[0]}.Heading()))
	file, _, err := Insert(encode(map[string]any{"version": demos.LessonVersion, "title": title}), 0, pdf)
	return file, err
}

// Insert adds a scene for each page after that many scenes, or at the end if the lesson has fewer.
// The file must be of the newest version.
func Insert(file []byte, after int, pdf PDF) ([]byte, Changes, error) {
	l, err := readLesson(file)
	if err != nil {
		return nil, Changes{}, err
	}
	var number strictjson.Whole
	for _, s := range l.scenes {
		if s.page != nil {
			number = max(number, s.page.Deck)
		}
	}
	pages := l.record(number+1, pdf)
	scenes := make([]scene, len(pages))
	for k := range pages {
		scenes[k] = newScene(&pages[k])
	}
	l.scenes = slices.Insert(l.scenes, min(after, len(l.scenes)), scenes...)
	file, err = l.write(pages)
	return file, Changes{Added: len(pages)}, err
}

// CheckRoom says whether a lesson with so many scenes can take so many more.
func CheckRoom(scenes, added int) error {
	if scenes+added > demos.MaxParts {
		return i18n.New("pdf.tooManyScenes", "count", scenes+added, "most", demos.MaxParts)
	}
	return nil
}

// lesson is a lesson's file, read only as far as its pages.
type lesson struct {
	fields map[string]json.RawMessage
	scenes []scene
	decks  map[string]demos.Deck
}

type scene struct {
	written json.RawMessage
	page    *demos.Page // nil if it has none
}

func newScene(page *demos.Page) scene {
	return scene{encode(map[string]string{"id": strings.ToLower(rand.Text()[:10])}), page}
}

// fields is only for a scene that has a page, which shows that it is an object.
func (s scene) fields() (fields map[string]json.RawMessage) {
	_ = json.Unmarshal(s.written, &fields)
	return fields
}

func readLesson(file []byte) (*lesson, error) {
	l := &lesson{decks: map[string]demos.Deck{}}
	var listed struct {
		Scenes []json.RawMessage `json:"scenes"`
	}
	if err := cmp.Or(strictjson.DecodeKnown(file, &listed), json.Unmarshal(file, &l.fields)); err != nil {
		return nil, i18n.New("server.unreadableFile", "cause", err)
	}
	var decks map[string]demos.Deck
	_ = json.Unmarshal(l.fields["decks"], &decks) // without them, pages that were taken out come back
	for _, written := range listed.Scenes {
		var read struct {
			Page *demos.Page `json:"page"`
		}
		if json.Unmarshal(written, &read) != nil {
			read.Page = nil
		} else if read.Page != nil {
			if remembered, isKnown := decks[key(read.Page.Deck)]; isKnown {
				l.decks[key(read.Page.Deck)] = remembered // so a PDF with no page left is forgotten
			}
		}
		l.scenes = append(l.scenes, scene{written, read.Page})
	}
	return l, nil
}

func key(deck strictjson.Whole) string { return strconv.FormatInt(int64(deck), 10) }

// record remembers the PDF under that number, and returns a copy of its pages that say where they are from.
func (l *lesson) record(deck strictjson.Whole, pdf PDF) []demos.Page {
	pages, remembered := slices.Clone(pdf.Pages), demos.Deck{Name: pdf.Name}
	for k := range pages {
		pages[k].Deck, pages[k].Number = deck, strictjson.Whole(k+1)
		remembered.Pages = append(remembered.Pages, fingerprint(pages[k]))
	}
	l.decks[key(deck)] = remembered
	return pages
}

// write returns the file, after shortening the longest texts among the new pages as far as it must to fit.
func (l *lesson) write(pages []demos.Page) ([]byte, error) {
	if err := CheckRoom(len(l.scenes), 0); err != nil {
		return nil, err
	}
	for most := demos.MaxPageText; most > 0; most = most * 4 / 5 {
		for k := range pages {
			pages[k].Text = fmt.Sprintf("%.*s", most, pages[k].Text)
		}
		if len(encode(pages)) > maxTextBytes {
			continue
		}
		if file := l.encode(pages[0].Deck); len(file) <= demos.MaxLessonBytes {
			return file, nil
		}
	}
	return nil, i18n.New("pdf.lessonFull", "megabytes", demos.MaxSceneBytes>>20)
}

// encode writes that deck's pages afresh, and every other scene as it was.
func (l *lesson) encode(deck strictjson.Whole) []byte {
	scenes := make([]json.RawMessage, len(l.scenes))
	for k, s := range l.scenes {
		if scenes[k] = s.written; s.isFrom(deck) {
			fields := s.fields()
			fields["page"] = encode(s.page)
			scenes[k] = encode(fields)
		}
	}
	fields := maps.Clone(l.fields)
	fields["scenes"], fields["decks"] = encode(scenes), encode(l.decks)
	return encode(fields)
}

func (s scene) isFrom(deck strictjson.Whole) bool { return s.page != nil && s.page.Deck == deck }

func encode(value any) json.RawMessage {
	data, _ := json.Marshal(value) // every value here was read from JSON, or is plain
	return data
}
