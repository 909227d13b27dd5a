package main

import (
	"context"
	"crypto/rand"
	"fmt"
	"net/http"
	"os"
	"path/filepath"

	"github.com/chalknet/chalknet/room/account"
)

type replayCommand struct {
	File string `arg:"" help:"A recording, plain or gzipped."`
	Addr string `env:"CHALKNET_ADDR" default:"127.0.0.1:0" help:"The address to listen on. By default, a free port that only this computer can reach."`
	webFlags
}

// Run is the ordinary server, on a database that holds one recording and is thrown away.
func (c *replayCommand) Run(ctx context.Context) error {
	file, err := os.Open(c.File)
	if err != nil {
		return err
	}
	defer file.Close()
	folder, err := os.MkdirTemp("", "chalknet-replay-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)

	p, err := c.listen(ctx, c.Addr, nil)
	if err != nil {
		return err
	}
	defer p.close()
	if err := p.assembleOn(ctx, filepath.Join(folder, databaseName), rand.Text()); err != nil {
		return err
	}
	listing, err := p.rooms.Upload(ctx, account.Ownership{}, file)
	if err != nil {
		return fmt.Errorf("%s: %w", c.File, err)
	}
	link := p.home + "replay#" + listing.ReplayKey
	fmt.Printf("The replay is at %s\n", link)
	if listing.CutShort {
		fmt.Println("The file is cut short, so it plays up to its last whole line.")
	}
	c.openBrowser(link)

	return p.serve(ctx, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/" {
			http.Redirect(w, r, link, http.StatusFound)
			return
		}
		p.handler.ServeHTTP(w, r)
	}))
}
