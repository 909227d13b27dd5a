// Chalknet is a live classroom for neural networks. This package holds its
// flags and wiring.
package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"
)

type commandLine struct {
	Version kong.VersionFlag `help:"Name this build."`

	Serve      serveCommand      `cmd:"" default:"withargs" help:"Run the server (the default)."`
	Train      trainCommand      `cmd:"" help:"Train a scene, with no server."`
	Replay     replayCommand     `cmd:"" help:"Serve the player for a recording file."`
	Rehearse   rehearseCommand   `cmd:"" help:"Fill a room with simulated students."`
	Backup     backupCommand     `cmd:"" help:"Copy the data safely, even while the server runs."`
	Import     importCommand     `cmd:"" help:"Copy a backup's recordings and lessons into a cluster."`
	NewHostKey newHostKeyCommand `cmd:"" help:"Replace a leaked host key, with the server stopped."`
}

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "chalknet:", strings.ReplaceAll(err.Error(), "\n", "; "))
		os.Exit(1)
	}
}

func run() error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // so that a second Ctrl-C ends the process at once

	parser := kong.Must(&commandLine{},
		kong.Name("chalknet"), kong.Description("A live classroom for neural networks."),
		kong.Vars{"version": describeBuild()}, kong.BindTo(ctx, (*context.Context)(nil)))
	chosen, err := parser.Parse(os.Args[1:])
	if err != nil {
		return err
	}
	return chosen.Run()
}

// version is the tag or the commit, set by make dist. Otherwise Go may know it.
var version string

func describeBuild() string {
	build, _ := debug.ReadBuildInfo() // every module's build has it
	return fmt.Sprintf("chalknet %s %s %s/%s", cmp.Or(version, build.Main.Version), build.GoVersion, runtime.GOOS, runtime.GOARCH)
}
