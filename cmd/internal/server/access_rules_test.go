package server

import (
	"regexp"
	"slices"
)

// The kinds of credential. Every route is tried on things that one invited teacher owns.
const (
	nobody         = "no credential"
	guesser        = "a made-up key"
	theHost        = "the host key"
	ownersKey      = "the owner's key"
	ownersSignIn   = "the owner's sign-in"
	invitation     = "the owner's unused invitation"
	colleague      = "another teacher's key"
	instructor     = "the sign-in of an LMS's instructor"
	removedTeacher = "a removed teacher's key"
	console        = "the room's teacher token"
	assistant      = "the room's assistant token"
	projector      = "the room's projector token"
	student        = "a student's token"
	otherConsole   = "the teacher token of another room"
	homeworker     = "the token of a student's own room"
	replayViewer   = "the replay's key"
)

// The sets of credentials that a route may admit.
var (
	hostOnly = []string{theHost}
	owner    = []string{ownersKey, ownersSignIn}
	// A route that takes any key must still show and change nothing of the owner's for the others.
	anyKey   = []string{theHost, ownersKey, ownersSignIn, colleague, instructor}
	teachers = []string{ownersKey, ownersSignIn, colleague, instructor}
	teacher  = []string{console}
	staff    = []string{console, assistant}
	members  = []string{console, assistant, projector, student}
	// Such a route holds its own secret in its path, or has none.
	anyone = slices.Concat(anyKey, members, []string{nobody, guesser, invitation, removedTeacher, otherConsole, homeworker, replayViewer})
	// Such a route takes a secret of a kind that no other does, and has tests of its own.
	ownSecret []string
)

// rule says whom a route admits. A route may have several, each for a body that names something else.
type rule struct {
	route    string
	admitted []string
	// body may hold a placeholder, such as {lesson}, for one of the owner's things.
	body string
}

// mayEndCredentials reports whether the route is about accounts, so that each try needs new ones.
func (r rule) mayEndCredentials() bool {
	return regexp.MustCompile(`^(POST|DELETE) /api/(teachers/|sign-ins|me/)`).MatchString(r.route)
}

var accessRules = []rule{
	{"GET /healthz", anyone, ""},
	{"GET /metrics", hostOnly, ""},
	{"POST /api/host-key", ownSecret, ""},
	{"GET /api/scenes", anyone, ""},
	{"GET /api/pictures/:name", anyone, ""},
	{"POST /api/captions", anyKey, ""},

	{"POST /api/teachers", hostOnly, `{"name":"New"}`},
	{"GET /api/teachers", hostOnly, ""},
	{"PATCH /api/teachers/:id", hostOnly, `{"name":"Changed"}`},
	{"DELETE /api/teachers/:id", hostOnly, ""},
	{"POST /api/teachers/:id/restore", hostOnly, ""},
	{"POST /api/teachers/:id/invitation", hostOnly, ""},
	{"POST /api/teachers/:id/key", hostOnly, ""},
	{"DELETE /api/teachers/:id/sign-ins", hostOnly, ""},
	{"POST /api/teachers/:id/hand-over", hostOnly, ""},

	{"POST /api/sign-ins", []string{invitation, ownersKey, colleague}, "{}"},
	{"POST /api/sign-ins/preview", []string{invitation}, "{}"},
	{"DELETE /api/sign-ins", teachers, ""},
	{"DELETE /api/sign-ins/current", teachers, ""},
	{"POST /api/tickets", teachers, ""},
	{"GET /api/me", anyKey, ""},
	{"POST /api/me/key", []string{ownersKey, ownersSignIn, colleague}, ""},

	{"GET /api/sign-on", anyone, ""},
	{"GET /sso/login", anyone, ""},
	{"GET /sso/callback", ownSecret, ""},

	{"GET /api/platforms", hostOnly, ""},
	{"POST /api/platforms", hostOnly, ""},
	{"PUT /api/platforms/:id", hostOnly, ""},
	{"DELETE /api/platforms/:id", hostOnly, ""},
	{"POST /api/platforms/:id/deployments", hostOnly, ""},
	{"POST /api/platform-links", hostOnly, ""},
	{"POST /api/lti-keys", hostOnly, ""},
	{"POST /api/deep-links", ownSecret, ""},
	{"GET /lti/jwks", anyone, ""},
	{"GET /lti/login", ownSecret, ""},
	{"POST /lti/login", ownSecret, ""},
	{"GET /lti/launch", ownSecret, ""},
	{"POST /lti/launch", ownSecret, ""},
	{"GET /lti/register/:secret", ownSecret, ""},

	{"PUT /api/lessons/:id/shared", owner, ""},
	{"GET /api/department", anyKey, ""},
	{"GET /api/department/:id/cover", anyKey, ""},
	{"POST /api/department/:id/copies", anyKey, ""},
	{"DELETE /api/department/:id", []string{theHost, ownersKey, ownersSignIn}, ""},

	{"POST /api/rooms", anyKey, "{}"},
	{"POST /api/rooms", owner, `{"lesson":"{lesson}"}`},
	{"POST /api/rooms", owner, `{"course":"{course}"}`},
	{"POST /api/rooms/:code/teachers", owner, ""},
	{"POST /api/rooms/:code/join", anyone, ""},
	{"GET /api/rooms/:code/ws", members, ""},
	{"GET /api/rooms/:code/events", members, ""},
	{"GET /api/rooms/:code/state", members, ""},
	{"GET /api/rooms/:code/surface", members, ""},
	{"GET /api/rooms/:code/trace", members, ""},
	{"GET /api/rooms/:code/link", members, ""},
	{"GET /api/rooms/:code/participation", []string{student}, ""},
	{"GET /api/rooms/:code/recap", []string{student}, ""},
	{"POST /api/rooms/:code/shares", ownSecret, ""},
	{"POST /api/rooms/:code/commands", staff, `{"type":"step","id":"1"}`},
	{"GET /api/rooms/:code/time", staff, ""},
	{"PUT /api/rooms/:code/address", ownSecret, ""}, // only the teacher token of one of the host's rooms
	{"PUT /api/rooms/:code/rehearsal", teacher, ""},
	{"GET /api/rooms/:code/students", staff, ""},
	{"GET /api/rooms/:code/students/:number", staff, ""},
	{"POST /api/rooms/:code/code", staff, ""},
	{"POST /api/rooms/:code/assistants", teacher, ""},
	{"GET /api/rooms/:code/assistants", teacher, ""},
	{"DELETE /api/rooms/:code/assistants/:id", teacher, ""},
	{"DELETE /api/rooms/:code/consoles", teacher, ""},
	{"GET /api/rooms/:code/replay", teacher, ""},
	{"GET /api/rooms/:code/report", teacher, ""},
	{"GET /api/rooms/:code/wall", staff, ""},
	{"GET /api/rooms/:code/lesson", teacher, ""},
	{"PUT /api/rooms/:code/lesson", teacher, ""},
	{"GET /api/rooms/:code/lesson/scenes/:number", staff, ""},
	{"POST /api/rooms/:code/classes", teacher, ""},
	{"POST /api/rooms/:code/tables", staff, ""},
	{"PUT /api/rooms/:code/sound", staff, ""},

	{"GET /api/lessons", anyKey, ""},
	{"POST /api/lessons", anyKey, ""},
	{"GET /api/lessons/:id", owner, ""},
	{"PUT /api/lessons/:id", owner, `{"version":2,"scenes":[{"slide":"Changed"}]}`},
	{"DELETE /api/lessons/:id", anyKey, ""}, // deleting what is not there is no error
	{"GET /api/lessons/:id/draft", owner, ""},
	{"GET /api/lessons/:id/cover", owner, ""},
	{"POST /api/lessons/:id/copies", owner, ""},
	{"POST /api/lessons/:id/pages", owner, "%PDF-"},
	{"POST /api/lessons/:id/pictures", owner, ""},
	{"GET /api/lessons/:id/scenes/:number", owner, ""},
	{"POST /api/lessons/:id/scenes/:number/labs", owner, ""},

	{"POST /api/recordings", anyKey, ""},
	{"GET /api/recordings/:key", anyone, ""},
	{"GET /api/recordings/:key/html", anyone, ""},
	{"GET /api/recordings/:key/votes", anyone, ""},
	{"GET /api/recordings/:key/sound", anyone, ""},
	{"GET /api/recordings/:key/sound/:name", anyone, ""},
	{"POST /api/recordings/:key/forks", anyone, ""},

	{"GET /api/library", anyKey, ""},
	{"GET /api/library/:id", owner, ""},
	{"PATCH /api/library/:id", owner, `{"link":"renew"}`},
	{"DELETE /api/library/:id", owner, ""},
	{"GET /api/library/:id/report", owner, ""},
	{"GET /api/library/:id/recording", owner, ""},
	{"GET /api/library/:id/recording/sound", owner, ""},
	{"GET /api/library/:id/recording/sound/:name", owner, ""},
	{"PUT /api/library/:id/sound", owner, ""},
	{"DELETE /api/library/:id/sound", owner, ""},
	{"POST /api/library/:id/cuts", owner, ""},
	{"PUT /api/library/:id/captions", owner, ""},
	{"DELETE /api/library/:id/captions", owner, ""},

	{"GET /api/assignments", anyKey, ""},
	{"POST /api/assignments", anyKey, `{"practice":true}`},
	{"POST /api/assignments", owner, `{"lesson":"{lesson}"}`},
	{"POST /api/assignments", owner, `{"practice":true,"course":"{course}"}`},
	{"GET /api/assignments/:id", anyone, ""},
	{"PATCH /api/assignments/:id", owner, `{"title":"Changed"}`},
	{"DELETE /api/assignments/:id", owner, ""},
	{"POST /api/assignments/:id/join", anyone, ""},
	{"GET /api/assignments/:id/shares/:name", anyone, ""},
	{"GET /api/assignments/:id/results", owner, ""},
	{"GET /api/assignments/:id/summary", owner, ""},
	{"GET /api/assignments/:id/scores", owner, ""},
	{"POST /api/assignments/:id/scores/retries", owner, ""},
	{"GET /api/assignments/:id/qr", owner, ""},
	{"POST /api/assignments/:id/trials", owner, ""},
	{"GET /api/assignments/:id/students/:seat/scenes/:number", owner, ""},
	{"DELETE /api/assignments/:id/students/:seat", owner, ""},

	{"GET /api/courses", anyKey, ""},
	{"POST /api/courses", []string{theHost, ownersKey, ownersSignIn, colleague}, `{"title":"New"}`},
	{"GET /api/courses/:id", anyone, ""},
	{"PATCH /api/courses/:id", owner, `{"title":"Changed"}`},
	{"DELETE /api/courses/:id", owner, ""},
	{"GET /api/courses/:id/summary", owner, ""},
	{"GET /api/courses/:id/export", owner, ""},
	{"POST /api/course-imports", []string{theHost, ownersKey, ownersSignIn, colleague}, ""},
	{"GET /api/courses/:id/qr", owner, ""},
	{"GET /api/courses/:id/scores", owner, ""},
	{"POST /api/courses/:id/scores/retries", owner, ""},
	{"PATCH /api/courses/:id/scores", owner, `{"takingPart":false}`},
}
