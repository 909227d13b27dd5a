package main

import (
	"bytes"
	"debug/elf"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/chalknet/chalknet/cmd/internal/swarm"
)

// runIn runs a command that must succeed, with more in its environment.
func runIn(t *testing.T, folder string, environment []string, name string, args ...string) string {
	t.Helper()
	command := programUntil(within(t, buildPatience), name, args...)
	command.Dir, command.Env = folder, append(os.Environ(), environment...)
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s %v: %v\n%s", name, args, err, output)
	}
	return strings.TrimSpace(string(output))
}

// teachWith runs a class on an installed program, and returns the name of its build.
func teachWith(t *testing.T, program string) string {
	t.Helper()
	p := &process{t: t, installed: program, data: t.TempDir(), address: "127.0.0.1:0"}
	p.start()
	defer p.kill()
	_, page := p.fetch("GET", "/join", "", nil)
	script := regexp.MustCompile(`assets/page-\w+\.js`).Find(page)
	if status, code := p.fetch("GET", "/"+string(script), "", nil); script == nil || status != http.StatusOK || !bytes.Contains(code, []byte("WebSocket")) {
		t.Errorf("the student's script %q gave %d", script, status)
	}
	c := p.room("xor")
	students := must(swarm.Start(t.Context(), swarm.Options{JoinURL: c.JoinURL, Students: 3, Points: 1, Pause: 1}))
	defer func() { must(0, students.Stop()) }()
	eventually(t, "each has added a point", func() bool { return students.Status().Added == 3 })
	c.order(`"type":"train","epochs":20`)
	eventually(t, "all have seen the run", func() bool {
		state := c.state()
		return state.Epoch == 20 && state.Total == 27 && students.Status().LowestSeq == state.Seq
	})
	return runIn(t, p.data, nil, program, "--version")
}

func TestTheArchiveHoldsAStaticProgramThatRunsAClass(t *testing.T) {
	slow(t)
	needs(t, "make", "tar", "gzip", "shasum", "sha256sum")
	dist, name := t.TempDir(), "chalknet-linux-"+runtime.GOARCH
	runIn(t, "../..", nil, "make", "dist", "DIST="+dist, "VERSION=v9.8.7", "PLATFORMS=linux-"+runtime.GOARCH)
	runIn(t, dist, nil, "sha256sum", "--check", "SHA256SUMS")
	runIn(t, dist, nil, "tar", "-xzf", name+".tar.gz")
	program := filepath.Join(dist, name, "chalknet")
	file := must(elf.Open(program))
	defer file.Close()
	if libraries := must(file.ImportedLibraries()); len(libraries) > 0 {
		t.Errorf("it needs %v", libraries)
	}
	if build := teachWith(t, program); !strings.HasPrefix(build, "chalknet v9.8.7 ") {
		t.Errorf("it calls itself %q", build)
	}
}

func TestGoInstallFromAGitURLGivesAProgramThatRunsAClass(t *testing.T) {
	slow(t)
	needs(t, "git")
	repository, bin := t.TempDir(), t.TempDir()
	// With a fixed author and time, one tree is one version, which Go fetches once.
	git := []string{"GIT_DIR=" + repository, "GIT_WORK_TREE=.", "GIT_CONFIG_GLOBAL=" + os.DevNull}
	for _, role := range []string{"GIT_AUTHOR", "GIT_COMMITTER"} {
		git = append(git, role+"_NAME=Chalknet", role+"_EMAIL=", role+"_DATE=2027-01-01T00:00:00Z")
	}
	runIn(t, repository, nil, "git", "init", "--quiet", "--bare")
	runIn(t, "../..", git, "git", "add", "--all")
	runIn(t, "../..", git, "git", "commit", "--quiet", "--message", "The working tree")
	commit := runIn(t, "../..", git, "git", "rev-parse", "--short=12", "HEAD")

	const module = "github.com/chalknet/chalknet"
	runIn(t, bin, []string{
		"GOBIN=" + bin, "GOPRIVATE=" + module, "GONOPROXY=" + module, "GOSUMDB=off",
		"GOPROXY=file://" + runIn(t, bin, nil, "go", "env", "GOMODCACHE") + "/cache/download",
		"GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=url.file://" + repository + ".insteadOf", "GIT_CONFIG_VALUE_0=https://" + module, "GIT_ALLOW_PROTOCOL=file",
	}, "go", "install", module+"/cmd/chalknet@"+commit)
	if build := teachWith(t, filepath.Join(bin, "chalknet")); !strings.Contains(build, commit) {
		t.Errorf("it calls itself %q, and not by the commit %s", build, commit)
	}
}
