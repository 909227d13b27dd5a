package server

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"net/http"
	"slices"

	"github.com/labstack/echo/v4"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/demos/deck"
	"github.com/chalknet/chalknet/demos/lessonzip"
	"github.com/chalknet/chalknet/demos/pdf"
	"github.com/chalknet/chalknet/demos/picture"
	"github.com/chalknet/chalknet/frontend/i18n"
	"github.com/chalknet/chalknet/room/library"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
)

const ndjson = "application/x-ndjson"

// overLimit holds the causes for which a file is too large, and not merely bad.
var overLimit = []string{"upload.overLimit", "pdf.tooManyPages", "pdf.tooManyScenes", "pdf.lessonFull", "zip.unpacksTooLarge", "zip.tooManyFiles"}

// importing is one request that brings a file for the teacher's lessons.
type importing struct {
	echo.Context
	library *library.Library
	name    string // of the file, if the request gives it
	kind    fileKind
	hold    *library.Hold
}

// importLesson adds a lesson from its file, its zip or a PDF.
func (s *Server) importLesson(c echo.Context) error {
	return s.runImport(c, func(i importing) (any, error) {
		lesson, err := i.readLesson()
		if err != nil {
			return nil, err
		}
		id, err := i.library.Add(c.Request().Context(), lesson)
		return echo.Map{"id": id}, err
	})
}

// addPages puts a PDF's pages in a lesson, after a scene or in place of an earlier PDF's.
func (s *Server) addPages(c echo.Context) error {
	after, replaces := uint16(demos.MaxParts), false
	if echo.QueryParamsBinder(c).Uint16("after", &after).Bool("replace", &replaces).BindError() != nil || replaces && c.QueryParams().Has("after") {
		return refusal.New(refusal.Malformed, "upload.afterOrReplace")
	}
	base := c.QueryParam("base")
	if base == "" {
		return errNeedsBase
	}
	return s.runImport(c, func(i importing) (any, error) {
		ctx := c.Request().Context()
		lesson, err := i.library.Lesson(ctx, c.Param("id"))
		switch {
		case err != nil:
			return nil, err
		case library.IsBuiltIn(lesson.ListID):
			return nil, refusal.New(refusal.Forbidden, "library.builtIn")
		case base != lesson.ID:
			return nil, library.ErrStale
		}
		place, scenesKept := deck.Replace, 0
		if !replaces {
			scenesKept = len(lesson.Parts)
			place = func(file []byte, pages deck.PDF) ([]byte, deck.Changes, error) {
				return deck.Insert(file, int(after), pages)
			}
		}
		document, err := i.readPDF(scenesKept)
		if err != nil {
			return nil, err
		}
		file, changes, err := place(demos.Upgrade(lesson.File), deck.PDF{Name: i.name, Pages: document.Pages})
		if err == nil {
			lesson, err = i.library.Edit(ctx, lesson.ListID, base, file)
		}
		if err != nil {
			return nil, err
		}
		return struct {
			ID       string `json:"id"`
			Revision string `json:"revision"`
			deck.Changes
		}{lesson.ListID, lesson.ID, changes}, nil
	})
}

// runImport sends work's answer, which follows any lines of progress. Pictures that no lesson came to name are deleted.
func (s *Server) runImport(c echo.Context, work func(importing) (any, error)) error {
	kind, err := sniffBody(c)
	if err != nil {
		return err
	}
	i := importing{Context: c, library: s.ownLessons(c), name: fileName(c), kind: kind, hold: s.ownLessons(c).Hold()}
	answer, err := func() (any, error) {
		defer i.hold.Release()
		return work(i)
	}()
	switch hasBegun := c.Response().Committed; {
	case hasBegun && err != nil:
		return i.sendLine(protocol.Answer{Error: s.refuse(i.explain(err))})
	case hasBegun:
		return i.sendLine(answer)
	case err != nil:
		return i.explain(err)
	}
	return c.JSON(http.StatusOK, answer)
}

// explain turns what is wrong with the file into a refusal that names it.
func (i importing) explain(err error) error {
	cause, code := i18n.From(err), refusal.BadLesson
	switch refused, isRefusal := errors.AsType[*refusal.Error](err); {
	case isRefusal && (refused.Code == refusal.BadLesson || refused.Code == refusal.TooLarge):
		code = refused.Code
	case isRefusal || cause.Key == "":
		return err // the file is not at fault
	case slices.Contains(overLimit, cause.Key):
		code = refusal.TooLarge
	}
	if i.name != "" {
		cause = i18n.New("upload.refused", "name", i18n.Clip(i.name), "cause", cause)
	}
	return &refusal.Error{Code: code, Message: cause.English, Key: cause.Key, Values: cause.Values}
}

func (i importing) readLesson() (*demos.Lesson, error) {
	switch i.kind {
	case textFile:
		return i.readLessonFile()
	case zipFile:
		file, err := spoolBody(i, lessonzip.MaxBytes)
		if err != nil {
			return nil, err
		}
		defer file.remove()
		return lessonzip.Read(file, file.size, i.keep, i.report)
	}
	document, err := i.readPDF(0)
	if err != nil {
		return nil, err
	}
	file, err := deck.NewLesson(document.Title, deck.PDF{Name: i.name, Pages: document.Pages})
	if err != nil {
		return nil, err
	}
	return protocol.ResolveLesson(file)
}

// readLessonFile refuses a file that was taken out of its zip, as Safari does unasked, since its pages would be blank.
func (i importing) readLessonFile() (*demos.Lesson, error) {
	file, err := readText(i)
	if err != nil {
		return nil, err
	}
	lesson, err := protocol.ResolveLesson(file)
	if err != nil && i.QueryParam("draft") == "true" {
		// The editor saves mistakes, and marks them. In a file that is written by hand they would go unseen.
		if draft, unreadable := demos.ReadDraft(file); unreadable == nil && demos.IsUpgraded(draft.File) {
			lesson, err = draft, nil
		}
	}
	if err != nil {
		return nil, err
	}
	if isFromPDF := bytes.Contains(lesson.File, []byte(`"decks":`)); isFromPDF && len(lesson.Pictures) > 0 {
		if hasAny, err := i.library.HasAnyPicture(i.Request().Context(), lesson); err != nil || !hasAny {
			return nil, cmp.Or[error](err, i18n.New("upload.needsZip"))
		}
	}
	return lesson, nil
}

// readPDF converts the body, unless its pages would not fit beside so many scenes.
func (i importing) readPDF(scenes int) (pdf.Document, error) {
	if i.kind != pdfFile {
		return pdf.Document{}, i.kind.insteadOfPDF()
	}
	file, err := spoolBody(i, pdf.MaxBytes)
	if err != nil {
		return pdf.Document{}, err
	}
	defer file.remove()
	return pdf.Convert(i.Request().Context(), file.File, i.keep, func(done, total int) error {
		if err := deck.CheckRoom(scenes, total); err != nil {
			return err
		}
		return i.report(done, total)
	})
}

func (i importing) keep(p picture.Picture) error {
	return i.hold.Put(i.Request().Context(), p.Name, p.Data)
}

// report sends progress to a client that asked for it, and fails once the client has gone.
func (i importing) report(done, total int) error {
	if err := i.Request().Context().Err(); err != nil || i.Request().Header.Get(echo.HeaderAccept) != ndjson {
		return err
	}
	if !i.Response().Committed {
		i.Response().Header().Set(echo.HeaderContentType, ndjson)
		i.Response().Header().Set("X-Accel-Buffering", "no") // or else nginx holds the lines back
	}
	return i.sendLine(echo.Map{"done": done, "total": total})
}

// sendLine keeps the deadline that spoolBody set, since the next page may be long in coming.
func (i importing) sendLine(line any) error {
	if err := json.NewEncoder(i.Response()).Encode(line); err != nil {
		return errBrokenBody
	}
	i.Response().Flush()
	return nil
}
