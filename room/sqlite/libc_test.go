package sqlite

import (
	"context"
	"os/exec"
	"regexp"
	"testing"
	"time"
)

// The driver is C that was translated against one version of libc, and its makers support no other.
// Another dependency can raise that version without a word.
func TestLibcIsTheVersionThatTheDriverNames(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	graph, err := exec.CommandContext(ctx, "go", "mod", "graph").Output()
	if err != nil {
		t.Fatal(err)
	}
	required := func(module, by string) string {
		return string(regexp.MustCompile(`(?m)^` + by + ` (` + module + `@\S+)$`).FindSubmatch(graph)[1])
	}
	const chalknet, libc = "github.com/chalknet/chalknet", "modernc.org/libc"
	if used, named := required(libc, chalknet), required(libc, required("modernc.org/sqlite", chalknet)); used != named {
		t.Errorf("go.mod has %s, but the driver names %s", used, named)
	}
}
