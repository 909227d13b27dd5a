package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"os"
	"strings"
	"time"

	"github.com/pkg/browser"
	"golang.org/x/term"

	"github.com/chalknet/chalknet/cmd/internal/server"
	"github.com/chalknet/chalknet/frontend"
	"github.com/chalknet/chalknet/room/registry"
	"github.com/chalknet/chalknet/room/sqlite"
)

const drainWithin = 3 * time.Second

type serveCommand struct {
	Addr      string `env:"CHALKNET_ADDR" default:":8080" help:"The address to listen on."`
	Data      string `env:"CHALKNET_DATA" placeholder:"DIR" help:"Where rooms are kept. By default, chalknet in your user data folder."`
	HostKey   string `env:"CHALKNET_HOST_KEY" placeholder:"KEY" help:"The secret that lets someone start rooms. By default, one made on first start."`
	PublicURL string `env:"CHALKNET_PUBLIC_URL" placeholder:"URL" help:"The address that students use. By default, this computer's on the local network."`
	NoOpen    bool   `env:"CHALKNET_NO_OPEN" help:"Do not open a browser."`
}

func (c *serveCommand) Run(ctx context.Context) (err error) {
	if c.PublicURL, err = tidyPublicURL(c.PublicURL); err != nil {
		return err
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", c.Addr)
	if err != nil {
		if failure, ok := errors.AsType[*net.OpError](err); ok {
			err = failure.Err
		}
		return fmt.Errorf("cannot listen on %s (%w); choose another address, as in --addr :8081", c.Addr, err)
	}
	defer listener.Close()
	bound := netip.MustParseAddrPort(listener.Addr().String())

	folder, err := openDataFolder(c.Data)
	if err != nil {
		return err
	}
	defer folder.Close()
	hostKey, err := folder.hostKey(c.HostKey)
	if err != nil {
		return err
	}
	store, err := sqlite.Open(ctx, folder.databasePath())
	if err != nil {
		return fmt.Errorf("cannot open the database: %w", err)
	}
	defer func() { err = errors.Join(err, store.Close()) }()
	site, err := frontend.Build()
	if err != nil {
		return err
	}

	log := slog.New(slog.NewTextHandler(os.Stderr, nil))
	rooms := registry.New(store, log)
	handler := server.New(server.Config{
		Rooms: rooms, Site: site, HostKey: hostKey, Log: log, PublicURL: c.PublicURL,
		Addresses: func() []string { return server.LANAddresses(bound) },
		Rehearse: func(ctx context.Context, code, joinKey string, students int) error {
			return simulate(ctx, server.JoinURL(server.LocalURL(bound), code, joinKey), students)
		},
	})
	defer handler.Close()
	defer rooms.Close() // first, so that the last answers can still reach their sockets

	c.announce(server.LocalURL(bound), hostKey, folder)
	return serveUntilDone(ctx, listener, handler, log)
}

func serveUntilDone(ctx context.Context, listener net.Listener, handler http.Handler, log *slog.Logger) error {
	web := &http.Server{
		Handler: handler, ErrorLog: slog.NewLogLogger(log.Handler(), slog.LevelWarn),
		ReadHeaderTimeout: 10 * time.Second, ReadTimeout: time.Minute, IdleTimeout: 2 * time.Minute,
	}
	defer web.Close()
	failed := make(chan error, 1)
	go func() { failed <- web.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
		draining, cancel := context.WithTimeout(context.Background(), drainWithin)
		defer cancel()
		_ = web.Shutdown(draining) // requests that outlast it are cut
		return nil
	}
}

// announce shows the host key only to a terminal, since anything else may be a log.
func (c *serveCommand) announce(address, hostKey string, folder *dataFolder) {
	home := address + "/"
	if c.PublicURL != "" {
		home = c.PublicURL + "/"
	}
	fmt.Printf("Chalknet is listening on %s and keeps its rooms in %s\n", address, folder.path)
	switch {
	case term.IsTerminal(int(os.Stdout.Fd())):
		link := home + "#key=" + url.QueryEscape(hostKey)
		fmt.Printf("\nOpen this link to teach. It holds the host key, so keep it to yourself:\n\n    %s\n\nPress Ctrl-C to stop.\n", link)
		if !c.NoOpen {
			browser.Stdout, browser.Stderr = io.Discard, io.Discard
			go func() { _ = browser.OpenURL(link) }() // with no browser, the printed link serves
		}
	case c.HostKey == "":
		fmt.Printf("To teach, open %s and enter the host key from the file %s\n", home, folder.hostKeyPath())
	default:
		fmt.Printf("To teach, open %s and enter the host key that you set.\n", home)
	}
}

func tidyPublicURL(given string) (string, error) {
	if given == "" {
		return "", nil
	}
	parsed, err := url.Parse(given)
	if err != nil || parsed.Scheme != "http" && parsed.Scheme != "https" || parsed.Host == "" ||
		parsed.User != nil || strings.ContainsAny(given, "?#") {
		return "", fmt.Errorf("--public-url must look like https://host or https://host/path, not %q", given)
	}
	// Browsers leave a default port out of the Origin that they send.
	parsed.Host = strings.TrimSuffix(parsed.Host, map[string]string{"http": ":80", "https": ":443"}[parsed.Scheme])
	return strings.TrimRight(parsed.String(), "/"), nil
}
