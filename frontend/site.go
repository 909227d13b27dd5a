// Package frontend holds the browser client. It is bundled in memory at start,
// so running Chalknet needs only Go and no built file is kept.
package frontend

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"errors"
	"html/template"
	"maps"
	"sync"
)

//go:embed src
var sources embed.FS

// Site holds every file of the client, by URL path.
type Site map[string]File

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
	embeddable bool
}

var pages = []page{
	{path: "/", name: "home"},
	{path: "/console", name: "console"},
	{path: "/projector", name: "projector"},
	{path: "/join", name: "student", embeddable: true},
	{path: "/replay", name: "replay", embeddable: true},
}

// Build bundles the client.
func Build() (Site, error) {
	parts, errs := make([]Site, len(pages)), make([]error, len(pages))
	var building sync.WaitGroup
	for i, p := range pages {
		building.Go(func() { parts[i], errs[i] = p.build() })
	}
	building.Wait()
	site := Site{}
	for _, part := range parts {
		maps.Copy(site, part)
	}
	return site, errors.Join(errs...)
}

func (p page) build() (Site, error) {
	code, err := bundlePage(p.name)
	if err != nil {
		return nil, err
	}
	layout, err := template.ParseFS(sources, "src/pages/layout.html", "src/pages/"+p.name+".html")
	if err != nil {
		return nil, err
	}
	// The style goes inside the page, which saves a phone one round trip.
	var html bytes.Buffer
	if err := layout.Execute(&html, map[string]any{"Style": template.CSS(code.style), "Script": code.entry}); err != nil {
		return nil, err
	}

	site := Site{p.path: newFile("text/html; charset=utf-8", html.Bytes(), p.policy(code.style))}
	for path, script := range code.scripts {
		site["/"+path] = newFile("text/javascript; charset=utf-8", script, "")
	}
	return site, nil
}

func (p page) policy(style string) string {
	hash := sha256.Sum256([]byte(style))
	// Safari before 15.4 does not count a socket as 'self'.
	policy := "default-src 'none'; script-src 'self'; connect-src 'self' ws: wss:; img-src data:; frame-src 'self'; " +
		"base-uri 'none'; form-action 'none'; style-src 'sha256-" + base64.StdEncoding.EncodeToString(hash[:]) + "'"
	if !p.embeddable {
		policy += "; frame-ancestors 'none'"
	}
	return policy
}

func newFile(contentType string, body []byte, policy string) File {
	var gzipped bytes.Buffer
	writer := gzip.NewWriter(&gzipped)
	_, _ = writer.Write(body) // a bytes.Buffer cannot fail
	_ = writer.Close()
	return File{Type: contentType, Body: body, Gzipped: gzipped.Bytes(), Policy: policy}
}
