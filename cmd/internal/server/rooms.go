package server

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/account"
	"github.com/chalknet/chalknet/room/course"
	"github.com/chalknet/chalknet/room/library"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
	"github.com/chalknet/chalknet/room/registry"
)

func (s *Server) listScenes(c echo.Context) error {
	var scenes []echo.Map
	for _, name := range demos.Names {
		scene, err := demos.BuiltIn(name)
		if err != nil {
			return err
		}
		scenes = append(scenes, echo.Map{"name": name, "title": scene.Title, "network": scene.Network})
	}
	lessons, err := library.BuiltIn()
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, echo.Map{"scenes": scenes, "lessons": lessons})
}

func (s *Server) createRoom(c echo.Context) error {
	var request struct {
		Scene    json.RawMessage `json:"scene"`
		Lesson   json.RawMessage `json:"lesson"`
		Course   string          `json:"course"`
		IsHidden bool            `json:"hidden"`
	}
	if err := readJSON(c, demos.MaxSceneBytes, &request); err != nil {
		return err
	}
	lesson, err := s.resolveLesson(c, request.Lesson)
	if err != nil {
		return err
	}
	ownership, err := s.ownershipIn(c, request.Course)
	if err != nil {
		return err
	}
	return s.openRoom(c, newRoom{ownership, request.IsHidden, request.Scene, lesson}, func() error {
		_, err := s.identify(c)
		return err
	})
}

type newRoom struct {
	ownership account.Ownership
	isHidden  bool
	scene     json.RawMessage
	lesson    *demos.Lesson
}

// openRoom checks the request's credential again once the room is stored, since a removal ends only the consoles that it finds.
func (s *Server) openRoom(c echo.Context, wanted newRoom, checkCredential func() error) error {
	scene, err := protocol.ResolveScene(wanted.scene)
	if err != nil {
		return err
	}
	create := s.Rooms.Create
	if wanted.isHidden {
		create = s.Rooms.CreateHidden
	}
	listing, token, err := create(c.Request().Context(), wanted.ownership, scene, wanted.lesson)
	if errors.Is(err, course.ErrNotFound) {
		return err
	} else if err != nil {
		s.Log.Error("could not make a room", "error", err)
		return room.NotSaved(err)
	}
	if err := checkCredential(); err != nil {
		return errors.Join(err, s.Rooms.Delete(context.WithoutCancel(c.Request().Context()), listing))
	}
	s.Log.Info("room made", "room", listing.ID)
	return c.JSON(http.StatusOK, s.linksFor(c, listing, token))
}

func (s *Server) addTeacher(c echo.Context, r registry.Room, _ registry.Listing) error {
	pass, err := r.AddTeacher(c.Request().Context())
	if err != nil {
		return err
	}
	return s.checkAgain(c, s.byOwnRoom(func(c echo.Context, _ registry.Room, listing registry.Listing) error {
		return c.JSON(http.StatusOK, s.linksFor(c, listing, pass.Token))
	}))
}

var (
	errBadPoint = refusal.New(refusal.Malformed, "server.badPoint")
	errBadRank  = refusal.New(refusal.Malformed, "server.badRank")
)

// query answers a question about a room. If it takes a number, parameter names it, and malformed refuses any other value.
func query(about, parameter string, malformed *refusal.Error) roomHandler {
	return func(c echo.Context, r registry.Room, member protocol.Member) error {
		q := room.Query{About: about, From: member}
		if echo.QueryParamsBinder(c).Int(parameter, &q.Number).BindError() != nil {
			return malformed
		}
		return answerQuery(c, r, q)
	}
}

func querySurface(c echo.Context, r registry.Room, member protocol.Member) error {
	var weights []int
	if echo.QueryParamsBinder(c).BindWithDelimiter("weights", &weights, ",").BindError() != nil || len(weights) != 2 {
		return refusal.New(refusal.Malformed, "server.badWeights")
	}
	return answerQuery(c, r, room.Query{About: room.AboutSurface, From: member, Weights: [2]int(weights)})
}

func answerQuery(c echo.Context, r registry.Room, q room.Query) error {
	answer, err := r.Query(c.Request().Context(), q)
	if err != nil {
		return err
	}
	return c.JSONBlob(http.StatusOK, answer)
}

func (s *Server) command(c echo.Context, r registry.Room, member protocol.Member) error {
	data, err := readBody(c, protocol.MaxCommandBytes(member.Role))
	if err != nil {
		return err
	}
	return s.do(c, r, member, data)
}

func (s *Server) do(c echo.Context, r registry.Room, member protocol.Member, command []byte) error {
	answer, err := r.Do(c.Request().Context(), member, command)
	if err != nil {
		return err
	}
	s.metrics.count(answer)
	if answer.Error != nil {
		return c.JSON(statusOf(answer.Error.Code), answer)
	}
	return c.JSON(http.StatusOK, answer)
}
