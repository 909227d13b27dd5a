package server

import (
	"encoding/json"
	"net/http"
	"net/url"

	"github.com/labstack/echo/v4"

	"github.com/chalknet/chalknet/demos"
	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/refusal"
	"github.com/chalknet/chalknet/room/registry"
)

const smallBody = 1 << 10

func (s *Server) listScenes(c echo.Context) error {
	var scenes []echo.Map
	for _, name := range demos.Names {
		scene, err := demos.BuiltIn(name)
		if err != nil {
			return err
		}
		scenes = append(scenes, echo.Map{"name": name, "title": scene.Title, "network": scene.Network})
	}
	lessons, err := registry.BuiltInLessons()
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, echo.Map{"scenes": scenes, "lessons": lessons})
}

func (s *Server) createRoom(c echo.Context) error {
	var request struct {
		Scene  json.RawMessage `json:"scene"`
		Lesson json.RawMessage `json:"lesson"`
	}
	if err := readJSON(c, demos.MaxSceneBytes, &request); err != nil {
		return err
	}
	lesson, err := s.resolveLesson(c, request.Lesson)
	if err != nil {
		return err
	}
	return s.openRoom(c, request.Scene, lesson)
}

func (s *Server) openRoom(c echo.Context, sceneValue json.RawMessage, lesson *demos.Lesson) error {
	scene, err := room.ResolveScene(sceneValue)
	if err != nil {
		return err
	}
	listing, token, err := s.Rooms.Create(c.Request().Context(), scene, lesson)
	if err != nil {
		s.Log.Error("could not make a room", "error", err)
		return refusal.New(refusal.NotSaved, "The server could not save a new room. Its disk may be full.")
	}
	s.Log.Info("room made", "room", listing.ID)
	return c.JSON(http.StatusOK, s.linksFor(c, listing, token))
}

func (s *Server) addTeacher(c echo.Context) error {
	r, err := s.findRoom(c)
	if err != nil {
		return err
	}
	pass, err := r.AddTeacher(c.Request().Context())
	if err != nil {
		return err
	}
	listing, err := s.Rooms.ByID(c.Request().Context(), r.ID)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, s.linksFor(c, listing, pass.Token))
}

func (s *Server) join(c echo.Context) error {
	var request struct {
		Key string `json:"key"`
	}
	if err := readJSON(c, smallBody, &request); err != nil {
		return err
	}
	throttled := s.guesses.exhausted(c.RealIP())
	r, err := s.findRoom(c)
	if throttled && (err != nil || !sameSecret(request.Key, r.Door().JoinKey)) {
		return errGuessing
	}
	if err != nil {
		return err
	}
	if typed, _ := url.PathUnescape(c.Param("code")); registry.TidyCode(typed) != r.Door().Code {
		return refusal.New(refusal.NotFound, "This room has a new code. Look at the screen for it.")
	}
	pass, err := r.Join(c.Request().Context())
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, echo.Map{"token": pass.Token, "alias": pass.Alias, "code": r.Door().Code})
}

// inTurn answers students' costly queries one at a time. Sending takes no turn, so a slow reader holds nobody up.
func (s *Server) inTurn(query func(echo.Context, *room.Room, room.Member) (any, error)) roomHandler {
	return func(c echo.Context, r *room.Room, member room.Member) error {
		text, err := func() ([]byte, error) {
			if member.Role == room.Student {
				s.queries.Lock()
				defer s.queries.Unlock()
			}
			answer, err := query(c, r, member)
			return room.Line(answer), err
		}()
		if err != nil {
			return err
		}
		return c.JSONBlob(http.StatusOK, text)
	}
}

func (s *Server) state(_ echo.Context, r *room.Room, _ room.Member) (any, error) {
	return r.State(), nil
}

func (s *Server) trace(c echo.Context, r *room.Room, member room.Member) (any, error) {
	var point int
	if echo.QueryParamsBinder(c).Int("point", &point).BindError() != nil {
		return nil, refusal.New(refusal.Malformed, "point must be the id of a point.")
	}
	return r.Follow(member, point)
}

func (s *Server) wall(c echo.Context, r *room.Room, _ room.Member) error {
	var from int
	if echo.QueryParamsBinder(c).Int("from", &from).BindError() != nil {
		return refusal.New(refusal.Malformed, "from must be a rank, counting from 0.")
	}
	wall, err := r.Wall(c.Request().Context(), from)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, wall)
}

func (s *Server) command(c echo.Context, r *room.Room, member room.Member) error {
	data, err := readBody(c, room.MaxCommandBytes(member.Role))
	if err != nil {
		return err
	}
	return s.do(c, r, member, data)
}

func (s *Server) do(c echo.Context, r *room.Room, member room.Member, command []byte) error {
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
