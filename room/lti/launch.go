package lti

import (
	"encoding/json"
	"slices"
	"strings"
)

// The kinds of launch.
const (
	ResourceLinkRequest = "LtiResourceLinkRequest"
	DeepLinkingRequest  = "LtiDeepLinkingRequest"
)

// The scopes of Assignment and Grade Services that the tool asks for.
const (
	ScopeLineItem = "https://purl.imsglobal.org/spec/lti-ags/scope/lineitem"
	ScopeScore    = "https://purl.imsglobal.org/spec/lti-ags/scope/score"
)

// Version is the one version of LTI that the tool speaks.
const Version = "1.3.0"

// Launch is a platform's message, once it has been verified.
type Launch struct {
	Platform     Platform
	DeploymentID string
	// Subject is the platform's opaque id for the person, and is never empty.
	Subject string
	// Name is empty unless the person is an instructor and the platform shares it.
	Name string
	// Roles is empty for a guest.
	Roles []string
	// Context has no ID if the launch came from outside any course.
	Context      Context
	ResourceLink ResourceLink
	// Custom holds the link's parameters, with numbers and booleans as text.
	Custom map[string]string
	// Grades is zero if the platform takes no scores for this launch.
	Grades GradeService
	// DeepLinking is nil unless the message is a DeepLinkingRequest.
	DeepLinking *DeepLinkingSettings
}

// Context is the LMS's course.
type Context struct {
	ID    string `json:"id"`
	Label string `json:"label"`
	Title string `json:"title"`
}

// ResourceLink is the place in the course where the link stands.
type ResourceLink struct {
	ID    string `json:"id"`
	Title string `json:"title"`
}

// GradeService says where scores go, by Assignment and Grade Services.
type GradeService struct {
	Scopes []string `json:"scope,omitempty"`
	// LineItems is the address of the course's columns, and LineItem that of this link's own, if it has one.
	LineItems string `json:"lineitems,omitempty"`
	LineItem  string `json:"lineitem,omitempty"`
}

// DeepLinkingSettings say what content the platform will take, and where.
type DeepLinkingSettings struct {
	// ReturnURL is HTTPS, or plain HTTP on loopback.
	ReturnURL      string   `json:"deep_link_return_url"`
	AcceptTypes    []string `json:"accept_types"`
	AcceptMultiple Flag     `json:"accept_multiple"`
	// AcceptLineItem is nil if the platform does not say.
	AcceptLineItem *Flag `json:"accept_lineitem,omitempty"`
	// Data must be sent back as it came.
	Data json.RawMessage `json:"data,omitempty"`
}

// Flag is a boolean, which some platforms send as a string.
type Flag bool

// UnmarshalJSON takes anything but true, "true" and 1 as false.
func (f *Flag) UnmarshalJSON(data []byte) error {
	text := strings.Trim(string(data), `"`)
	*f = text == "true" || text == "1"
	return nil
}

const courseRoles = "http://purl.imsglobal.org/vocab/lis/v2/membership"

// IsInstructor reports whether the person teaches, builds or administers this course.
// An institution's roles do not count, since Canvas sends those for whoever teaches or administers anything.
func (l Launch) IsInstructor() bool {
	// Open edX gives a student who helps in its forum a sub-role of Instructor.
	return slices.ContainsFunc([]string{"Instructor", "ContentDeveloper", "Administrator"}, func(name string) bool {
		return l.hasCourseRole(name) || l.hasSubRole(name) && !l.isStudent()
	})
}

// IsLearner reports whether the person studies this course and does not teach it. A guest or an observer is neither.
func (l Launch) IsLearner() bool { return l.isStudent() && !l.IsInstructor() }

func (l Launch) isStudent() bool { return l.hasCourseRole("Learner") || l.hasSubRole("Learner") }

// hasCourseRole knows a role by its full name, and by its deprecated short one.
func (l Launch) hasCourseRole(name string) bool {
	return slices.Contains(l.Roles, courseRoles+"#"+name) || slices.Contains(l.Roles, name)
}

func (l Launch) hasSubRole(name string) bool {
	return slices.ContainsFunc(l.Roles, func(role string) bool { return strings.HasPrefix(role, courseRoles+"/"+name+"#") })
}
