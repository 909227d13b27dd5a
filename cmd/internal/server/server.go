// Package server is Chalknet's HTTP face: routes, credentials and transports.
// It decides who may ask; what a command may do is for the room to say.
package server

import (
	"compress/gzip"
	"context"
	"log/slog"
	"net/http"
	"net/netip"
	"runtime/debug"
	"sync"
	"sync/atomic"

	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"

	"github.com/chalknet/chalknet/frontend"
	"github.com/chalknet/chalknet/hub"
	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/lti"
	"github.com/chalknet/chalknet/room/refusal"
	"github.com/chalknet/chalknet/room/registry"
	"github.com/chalknet/chalknet/room/score"
	"github.com/chalknet/chalknet/room/signon"
)

// maxRequests counts sockets and streams too.
const maxRequests = 100_000

// Config is what a Server is made from.
type Config struct {
	Rooms   *registry.Registry
	Site    frontend.Site
	HostKey string
	Log     *slog.Logger
	// LTI knows the registered platforms, and signs for this server.
	LTI *lti.Tool
	// SignOn is nil unless single sign-on is configured.
	SignOn *signon.Client

	// PublicURL, if set, starts every link. It has no trailing slash.
	PublicURL string
	// TrustedProxies may say in X-Forwarded-For whom they speak for.
	TrustedProxies []netip.Prefix
	// Addresses lists the URLs at which other devices might reach this server,
	// best first and never none. It is asked every few seconds, unless PublicURL is set.
	Addresses func() []string
	// Health, if set, says why a load balancer should avoid this server.
	Health func() error
	// Rehearse fills a room with simulated students until ctx or the class ends.
	Rehearse func(ctx context.Context, code, joinKey string, students int) error
}

// Server is an http.Handler.
type Server struct {
	Config
	echo *echo.Echo

	network      network
	codeThrottle codeThrottle
	rehearsals   rehearsals
	metrics      metrics
	tickets      tickets
	open         *openRequests
	compressor   *compressor
	scores       *score.Queue
	requests     atomic.Int64
	// staffNews fires when a console's or a projector's status may have changed.
	staffNews hub.Signal

	draining context.Context
	drain    context.CancelFunc
	closing  context.Context
	close    context.CancelFunc
	tasks    sync.WaitGroup // every request too, since http.Server waits for no socket and gives up on the slow
}

// New returns a server, which the caller must Close.
func New(config Config) *Server {
	s := &Server{Config: config, echo: echo.New(), open: newOpenRequests(), compressor: newCompressor()}
	s.closing, s.close = context.WithCancel(context.Background())
	s.draining, s.drain = context.WithCancel(s.closing)
	s.watchAddresses()

	e := s.echo
	e.HTTPErrorHandler = s.writeError
	e.IPExtractor = addressBehind(config.TrustedProxies)
	e.Pre(s.stripBasePath)
	e.Use(middleware.RecoverWithConfig(middleware.RecoverConfig{LogErrorFunc: s.logPanic}), s.noteVisitor)

	e.GET("/healthz", s.health)
	e.GET("/metrics", echo.WrapHandler(s.startMetrics()), s.needHostKey)
	s.routeSite()

	api := e.Group("/api", s.guardAPI)
	api.POST("/host-key", s.redeemTicket)
	s.routeSignIns(api)
	s.routeSignOn(api)
	s.routeTeachers(api)
	api.GET("/scenes", s.listScenes)
	api.POST("/rooms", s.createRoom, s.needKey)
	api.POST("/rooms/:code/teachers", s.byOwnRoom(s.addTeacher), s.needKey)
	api.POST("/rooms/:code/join", s.join)
	api.GET("/rooms/:code/ws", s.socket)
	api.GET("/rooms/:code/state", s.forMembers(query(room.AboutState, "", nil)))
	api.GET("/rooms/:code/time", s.forTeachers(query(room.AboutTime, "", nil)))
	api.GET("/rooms/:code/events", s.forScreens(s.events))
	api.GET("/rooms/:code/surface", s.forMembers(querySurface))
	api.GET("/rooms/:code/trace", s.forMembers(query(room.AboutTrace, "point", errBadPoint)))
	api.POST("/rooms/:code/commands", s.forScreens(s.command))
	api.PUT("/rooms/:code/address", s.forOwners(s.chooseAddress))
	api.PUT("/rooms/:code/rehearsal", s.forOwners(s.rehearse))
	api.GET("/rooms/:code/students/:number", s.forTeachers(s.aliasOfAuthor))
	api.POST("/rooms/:code/code", s.forTeachers(s.changeCode))
	s.routeAssistants(api)
	api.GET("/rooms/:code/replay", s.forMembers(s.replayOfRoom))
	api.GET("/rooms/:code/lesson", s.forOwners(s.lessonOfRoom))
	api.PUT("/rooms/:code/lesson", s.forOwners(s.openLesson))
	api.POST("/rooms/:code/classes", s.forOwners(s.startClass))
	api.POST("/rooms/:code/tables", s.forTeachers(s.readTable))
	api.GET("/lessons", s.listLessons, s.needKey)
	api.POST("/lessons", s.importLesson, s.needKey)
	api.GET("/lessons/:id", s.byOwnLesson(s.exportLesson), s.needKey)
	api.POST("/lessons/:id/pages", s.addPages, s.needKey)
	api.DELETE("/lessons/:id", s.deleteLesson, s.needKey)
	api.PUT("/lessons/:id", s.editLesson, s.needKey)
	api.POST("/lessons/:id/copies", s.duplicateLesson, s.needKey)
	api.POST("/lessons/:id/scenes/:number/labs", s.byOwnLesson(s.openSceneLab), s.needKey)
	api.POST("/lessons/:id/pictures", s.byOwnLesson(s.addPicture), s.needKey)
	api.GET("/pictures/:name", s.servePicture)
	s.routeAssignments(api)
	s.routeResults(api)
	s.routePlatforms(api)
	s.routeLTI()
	api.POST("/deep-links", s.answerPicking, s.needKey)
	s.routeScores(api)

	// Only here: on the socket's route, this middleware would hang the handshake.
	gzipped := middleware.GzipWithConfig(middleware.GzipConfig{Level: gzip.BestSpeed})
	s.routeReports(api, gzipped)
	s.routeCourses(api, gzipped)
	api.GET("/rooms/:code/wall", s.forTeachers(query(room.AboutWall, "from", errBadRank)), gzipped)
	api.GET("/rooms/:code/students", s.forTeachers(query(room.AboutStudents, "", nil)), gzipped)
	api.GET("/rooms/:code/lesson/scenes/:number", s.forTeachers(s.previewSceneOfRoom), gzipped)
	api.GET("/lessons/:id/draft", s.draftOfLesson, s.needKey, gzipped)
	api.GET("/lessons/:id/scenes/:number", s.byOwnLesson(s.previewScene), s.needKey, gzipped)
	api.GET("/lessons/:id/cover", s.byOwnLesson(s.previewCover), s.needKey, gzipped)
	api.POST("/recordings", s.upload, s.needKey)
	api.GET("/recordings/:key", s.byReplayKey(s.open.asDownload(s.download)))
	api.GET("/recordings/:key/html", s.byReplayKey(s.open.asDownload(s.exportPage)))
	api.GET("/recordings/:key/votes", s.byReplayKey(s.open.asDownload(s.exportVotes)))
	s.routeSound(api, gzipped)
	s.routeReplayEdits(api)
	s.routeDepartment(api, gzipped)
	api.POST("/recordings/:key/forks", s.byReplayKey(s.open.asFork(s.fork)))
	api.GET("/library", s.listLibrary, s.needKey, gzipped)
	api.GET("/library/:id/recording", s.byOwnItem(s.download), s.needKey)
	api.PATCH("/library/:id", s.byOwnItem(s.changeItem), s.needKey)
	api.DELETE("/library/:id", s.byOwnItem(s.deleteItem), s.needKey)
	return s
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.tasks.Add(1)
	defer s.tasks.Done()
	defer s.requests.Add(-1)
	if s.requests.Add(1) > maxRequests {
		s.writeError(refusal.New(refusal.Unavailable, "server.full", "most", maxRequests), s.echo.NewContext(r, w))
		return
	}
	s.echo.ServeHTTP(w, r)
}

func (s *Server) health(c echo.Context) error {
	if s.Health != nil {
		if err := s.Health(); err != nil {
			return err
		}
	}
	return c.JSON(http.StatusOK, echo.Map{"ok": true})
}

// spawn runs part of a request beside it, where a panic must not end the process either.
func (s *Server) spawn(work func()) {
	s.tasks.Go(func() {
		defer func() { s.logFault(recover()) }()
		work()
	})
}

func (s *Server) logFault(cause any) {
	if cause != nil {
		s.Log.Error("request panicked", "error", cause, "stack", string(debug.Stack()))
	}
}

// Drain ends the event streams, which http.Server would otherwise wait for.
func (s *Server) Drain() { s.drain() }

// Close ends every socket and rehearsal. Call it once no new request can arrive.
func (s *Server) Close() {
	s.close()
	s.tasks.Wait()
}
