package server

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/chalknet/chalknet/room/library"
)

func (s *Server) routeDepartment(api *echo.Group, gzipped echo.MiddlewareFunc) {
	api.PUT("/lessons/:id/shared", s.shareLesson, s.needKey)
	api.GET("/department", s.listShelf, s.needKey, gzipped)
	api.GET("/department/:id/cover", s.coverOnShelf, s.needKey, gzipped)
	api.POST("/department/:id/copies", s.takeFromShelf, s.needKey)
	api.DELETE("/department/:id", s.withdrawFromShelf, s.needKey)
}

func (s *Server) listShelf(c echo.Context) error {
	ctx := c.Request().Context()
	shelf, err := s.ownLessons(c).Shelf(ctx)
	if err != nil {
		return err
	}
	teachers, err := s.Rooms.Accounts.All(ctx)
	if err != nil {
		return err
	}
	names, hasTeachers := map[string]string{}, false
	for _, each := range teachers {
		names[each.ID], hasTeachers = each.Name, hasTeachers || !each.IsRemoved()
	}
	type row struct {
		library.SharedCopy
		SharedBy string `json:"sharedBy"` // empty for the host
		IsOwn    bool   `json:"isOwn"`
	}
	rows := make([]row, len(shelf))
	for k, each := range shelf {
		rows[k] = row{each, names[each.Sharer], each.Sharer == callerOf(c).Owner}
	}
	return c.JSON(http.StatusOK, echo.Map{"lessons": rows, "hasTeachers": hasTeachers})
}

func (s *Server) shareLesson(c echo.Context) error {
	id, err := s.ownLessons(c).Share(c.Request().Context(), c.Param("id"))
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, echo.Map{"id": id})
}

func (s *Server) coverOnShelf(c echo.Context) error {
	lesson, err := s.ownLessons(c).SharedLesson(c.Request().Context(), c.Param("id"))
	if err != nil {
		return err
	}
	return s.previewCover(c, lesson)
}

func (s *Server) takeFromShelf(c echo.Context) error {
	id, err := s.ownLessons(c).Take(c.Request().Context(), c.Param("id"))
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, echo.Map{"id": id})
}

func (s *Server) withdrawFromShelf(c echo.Context) error {
	if err := s.ownLessons(c).Withdraw(c.Request().Context(), c.Param("id")); err != nil {
		return err
	}
	return c.JSON(http.StatusOK, echo.Map{"deleted": c.Param("id")})
}
