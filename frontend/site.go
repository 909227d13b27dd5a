// Package frontend holds the browser client. It is bundled in memory at start,
// so running Chalknet needs only Go and no built file is kept.
package frontend

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"html/template"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/chalknet/chalknet/frontend/i18n"
)

//go:embed src
var sources embed.FS

// Site is the whole client. Each page is bundled when it is first asked for, so that the server starts at once.
type Site struct {
	pages   map[string]func() (map[string]File, error) // each returns a page and its scripts, by URL path
	built   *sync.Map                                  // all of those so far
	offline func() (offlinePage, error)
	problem func() (problemPage, error)
	launch  func() (launchPage, error)
}

// File is ready to be served.
type File struct {
	Type          string
	Body, Gzipped []byte
	// Policy is a page's Content-Security-Policy, and empty for a script.
	Policy string
}

// page names the files src/pages/NAME.html, .css and .js. Every page sits at the
// top of the site and links relatively, so the site works under any sub-path.
type page struct {
	path, name string
	// like names another page, whose rows of the tables of views and actions it also gets, unless their notOn lists it.
	like string
	// framedBy says whose pages may put it in a frame. If it is empty, nobody's may.
	framedBy string
	// postsToLMS lets its forms go to any site, since an LMS's return address may itself redirect.
	postsToLMS bool
	// defersViews is set for the pages that phones open, which fetch the views marked "later" after their first plot.
	defersViews bool
}

const (
	anySite  = "*"
	ownPages = "'self'"
)

var pages = []page{
	{path: "/", name: "home"},
	{path: "/admin", name: "admin"},
	{path: "/editor", name: "editor"},
	{path: "/results", name: "results"},
	// In a frame these use no key but the one that their launch brought, so another site that frames them gains nothing.
	{path: "/lms", name: "home", framedBy: anySite},
	{path: "/lms-results", name: "results", framedBy: anySite},
	{path: "/picker", name: "picker", framedBy: anySite, postsToLMS: true},
	{path: "/console", name: "console"},
	{path: "/projector", name: "projector", framedBy: ownPages},
	{path: "/join", name: "student", framedBy: anySite, defersViews: true},
	{path: "/homework", name: "homework", like: "student", framedBy: anySite},
	{path: "/replay", name: "replay", framedBy: anySite, defersViews: true},
	{path: "/edit-replay", name: "edit-replay", like: "replay"},
	{path: "/report", name: "report"},
	{path: "/course", name: "course", framedBy: anySite},
	{path: "/recap", name: "recap", framedBy: anySite},
	{path: "/lab", name: "lab", framedBy: anySite},
	{path: "/practice", name: "practice", like: "lab", framedBy: anySite},
}

// Build returns the client in English.
func Build() (Site, error) { return BuildIn("en", i18n.Files) }

// BuildIn returns the client in a language, whose catalogue is among the files.
func BuildIn(language string, catalogues fs.FS) (Site, error) {
	text, err := readCatalogue(catalogues, language)
	if err != nil {
		return Site{}, err
	}
	site := Site{
		pages: map[string]func() (map[string]File, error){}, built: &sync.Map{},
		offline: sync.OnceValues(text.buildOffline), problem: sync.OnceValues(text.buildProblem), launch: sync.OnceValues(text.buildLaunch),
	}
	for _, p := range pages {
		site.pages[p.path] = sync.OnceValues(func() (map[string]File, error) {
			files, err := text.build(p)
			for path, file := range files {
				site.built.Store(path, file)
			}
			return files, err
		})
	}
	return site, nil
}

// PagePaths lists the pages' URL paths. Their scripts are under /assets/.
func (s Site) PagePaths() []string { return slices.Collect(maps.Keys(s.pages)) }

// File returns the page or script at a URL path, or fs.ErrNotExist.
func (s Site) File(path string) (File, error) {
	if file, isBuilt := s.built.Load(path); isBuilt {
		return file.(File), nil
	}
	build := s.pages[path]
	if build == nil {
		build = s.Files // a script's page may have come from another node, or from before a restart
	}
	files, err := build()
	if file, exists := files[path]; exists || err != nil {
		return file, err
	}
	return File{}, fs.ErrNotExist
}

// Files returns every page and script, by URL path.
func (s Site) Files() (map[string]File, error) {
	all := map[string]File{}
	for _, build := range s.pages {
		files, err := build()
		if err != nil {
			return nil, err
		}
		maps.Copy(all, files)
	}
	return all, nil
}

var assetTypes = map[string]string{".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8"}

func (c catalogue) build(p page) (map[string]File, error) {
	code, err := c.bundlePage(p, true)
	if err != nil {
		return nil, err
	}
	// The style goes inside the page, which saves a phone one round trip.
	html, err := c.render(p.name, map[string]any{"Style": template.CSS(code.style), "Script": code.entry})
	if err != nil {
		return nil, err
	}
	policy := basePolicy(code.style) + " 'self'; script-src 'self'; frame-src 'self'; connect-src 'self'"
	if p.postsToLMS {
		policy = strings.Replace(policy, "form-action 'none'", "form-action *", 1)
	}
	if p.framedBy != anySite { // a policy of "*" would still shut out a page on disk
		policy += "; frame-ancestors " + cmp.Or(p.framedBy, "'none'")
	}
	files := map[string]File{p.path: newFile("text/html; charset=utf-8", html, policy)}
	for address, asset := range code.files {
		files["/"+address] = newFile(assetTypes[path.Ext(address)], asset, "")
	}
	return files, nil
}

// basePolicy ends with the sources of styles, so that more can be added.
func basePolicy(style string) string {
	return "default-src 'none'; img-src 'self' data:; media-src 'self' blob: data:; base-uri 'none'; form-action 'none'; style-src " + hashSource(style)
}

func hashSource(code string) string {
	hash := sha256.Sum256([]byte(code))
	return "'sha256-" + base64.StdEncoding.EncodeToString(hash[:]) + "'"
}

func newFile(contentType string, body []byte, policy string) File {
	var gzipped bytes.Buffer
	writer := gzip.NewWriter(&gzipped)
	_, _ = writer.Write(body) // a bytes.Buffer cannot fail
	_ = writer.Close()
	return File{Type: contentType, Body: body, Gzipped: gzipped.Bytes(), Policy: policy}
}
