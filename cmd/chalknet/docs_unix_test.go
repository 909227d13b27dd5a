//go:build unix

package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/chalknet/chalknet/room/protocol"
)

func page(name string) string { return string(must(os.ReadFile(filepath.Join("../../docs", name)))) }

// example returns a page's first block of code that has a language and holds some words.
func example(name, language, words string) string {
	for _, block := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllStringSubmatch(page(name), -1) {
		if strings.Contains(block[1], words) {
			return block[1]
		}
	}
	panic(name + " has no example with " + words)
}

func TestTheFilesInTheDocsAreAccepted(t *testing.T) {
	if stdout, stderr, err := chalknet(t, "train", writeFile(t, []byte(example("scenes.md", "json", "network"))), "--epochs", "1"); err != nil || !strings.Contains(stdout, "cost 0.1409") {
		t.Error(stdout, stderr)
	}
	p := serve(t)
	c := class{server: p}
	p.call("POST", "/api/rooms", p.hostKey(), `{"lesson":`+example("lessons.md", "json", "scenes")+`}`, &c)
	c.order(`"type":"next"`)
	if c.order(`"type":"next"`); c.state().Total != 24 {
		t.Error("the lesson did not go on from its slide to XOR")
	}
	var item struct{ ReplayKey, Title string }
	p.call("GET", "/api/rooms/"+c.Code+"/replay", c.TeacherToken, "", &item)
	_, recording := p.fetch("GET", "/api/recordings/"+item.ReplayKey, "", nil)
	_, updates, _ := bytes.Cut(recording, []byte("\n"))
	if p.call("POST", "/api/recordings", p.hostKey(), example("recordings.md", "json", "chalknet-recording")+string(updates), &item); item.Title != "Week 3" {
		t.Errorf("the recording is called %q", item.Title)
	}
}

func TestTheScriptInTheAPIPageRuns(t *testing.T) {
	needs(t, "curl", "python3")
	p := serve(t)
	script := programUntil(within(t, patience), "sh", "-e", "-c", example("api.md", "sh", "curl"))
	script.Env = append(os.Environ(), "SERVER=http://"+p.address, "HOST_KEY="+p.hostKey(), "no_proxy=*")
	lines := bytes.Split(bytes.TrimSpace(must(script.Output())), []byte("\n"))
	var state struct{ Epoch, Total int }
	if err := json.Unmarshal(lines[len(lines)-1], &state); err != nil || state.Epoch != 1 || state.Total != 25 {
		t.Errorf("it printed %s", lines)
	}
}

func TestEveryLinkInTheDocsLeadsSomewhere(t *testing.T) {
	heading, notInAnchors := regexp.MustCompile(`(?m)^#+ (.*)`), regexp.MustCompile(`[^\w -]`)
	code := regexp.MustCompile("(?s)```.*?```|`[^`\n]*`") // an example of Markdown is no link
	for _, file := range append(must(filepath.Glob("../../docs/*.md")), "../../README.md") {
		for _, link := range regexp.MustCompile(`\]\(([^:#)]*)#?([^:)]*)\)`).FindAllStringSubmatch(code.ReplaceAllString(string(must(os.ReadFile(file))), ""), -1) {
			target := filepath.Join(filepath.Dir(file), cmp.Or(link[1], filepath.Base(file)))
			_, err := os.Stat(target)
			text, _ := os.ReadFile(target) // a folder has no headings
			if err != nil || link[2] != "" && !slices.ContainsFunc(heading.FindAllStringSubmatch(string(text), -1), func(found []string) bool {
				return strings.ReplaceAll(notInAnchors.ReplaceAllString(strings.ToLower(found[1]), ""), " ", "-") == link[2]
			}) {
				t.Errorf("%s: %s", file, link[0])
			}
		}
	}
}

func TestEachPackageImportsOnlyThoseAboveItInTheArchitecturePage(t *testing.T) {
	const module = "github.com/chalknet/chalknet/"
	_, table, _ := strings.Cut(page("architecture.md"), "## Packages")
	var order []string
	for _, cell := range regexp.MustCompile("(?m)^\\| (`.*?) \\|").FindAllStringSubmatch(table, -1) {
		order = append(order, strings.Split(strings.ReplaceAll(cell[1], "`", ""), ", ")...)
	}
	for line := range strings.Lines(string(must(programUntil(within(t, patience), "go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, module+"...").Output()))) {
		names := strings.Fields(line)
		name := strings.TrimPrefix(names[0], module)
		place := slices.Index(order, name)
		if place < 0 {
			t.Errorf("%s is not in the table", name)
			continue
		}
		for _, imported := range names[1:] {
			own, isOwn := strings.CutPrefix(imported, module)
			if isOwn && !slices.Contains(order[:place], own) || strings.Contains(imported, "labstack/echo") && name != "cmd/internal/server" {
				t.Errorf("%s imports %s", name, own)
			}
		}
	}
}

func TestTheAPIPageListsEveryCommand(t *testing.T) {
	_, table, _ := strings.Cut(page("api.md"), "## Commands")
	for name := range protocol.CommandTypes {
		if !regexp.MustCompile("(?m)^\\| [^|]*`" + name + "`").MatchString(table) {
			t.Errorf("%s has no row", name)
		}
	}
}
