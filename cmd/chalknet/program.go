package main

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"os"
	"runtime/debug"
	"strings"
	"time"

	"github.com/pkg/browser"
	"golang.org/x/term"

	"github.com/chalknet/chalknet/cmd/internal/server"
	"github.com/chalknet/chalknet/frontend"
	"github.com/chalknet/chalknet/room/lti"
	"github.com/chalknet/chalknet/room/registry"
	"github.com/chalknet/chalknet/room/signon"
	"github.com/chalknet/chalknet/room/sqlite"
)

const drainWithin = 3 * time.Second

// webFlags belong to every command that serves pages.
type webFlags struct {
	PublicURL string `env:"CHALKNET_PUBLIC_URL" placeholder:"URL" help:"The address that students use. By default, this computer's on the local network."`
	NoOpen    bool   `env:"CHALKNET_NO_OPEN" help:"Do not open a browser."`
}

// program is a server and the parts that it stands on.
type program struct {
	listener  net.Listener
	bound     netip.AddrPort
	publicURL string
	scheme    string
	proxies   []netip.Prefix
	signOn    *signon.Config
	home      string // the URL of the home page, for whoever started the program
	log       *slog.Logger

	store interface {
		registry.Store
		io.Closer
	}
	health  func() error
	rooms   *registry.Registry
	handler *server.Server
}

// listen speaks TLS if it is given a configuration.
func (f webFlags) listen(ctx context.Context, address string, secure *tls.Config) (*program, error) {
	publicURL, err := tidyPublicURL(f.PublicURL)
	if err != nil {
		return nil, err
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
	if err != nil {
		if failure, ok := errors.AsType[*net.OpError](err); ok {
			err = failure.Err
		}
		return nil, fmt.Errorf("cannot listen on %s (%w); choose another address, as in --addr :8081", address, err)
	}
	p := &program{
		listener: listener, bound: netip.MustParseAddrPort(listener.Addr().String()), publicURL: publicURL, scheme: "http",
		log: newLog(),
	}
	if secure != nil {
		p.listener, p.scheme = tls.NewListener(listener, secure), "https"
	}
	p.home = cmp.Or(publicURL, p.localURL()) + "/"
	return p, nil
}

func (p *program) localURL() string { return p.scheme + "://" + server.LocalAddress(p.bound) }

// newLog also becomes the default, for a store's work in the background.
func newLog() *slog.Logger {
	slog.SetDefault(slog.New(slog.NewTextHandler(os.Stderr, nil)))
	return slog.Default()
}

func (p *program) assembleOn(ctx context.Context, database, hostKey string) error {
	store, err := sqlite.Open(ctx, database)
	if err != nil {
		return fmt.Errorf("cannot open the database: %w", err)
	}
	p.store = store
	return p.assemble(hostKey)
}

func (p *program) assemble(hostKey string) error {
	site, err := frontend.Build()
	if err != nil {
		return err
	}
	// Bundling leaves more garbage than a small class needs in all, and esbuild holds it for 250 ms.
	time.AfterFunc(time.Second, debug.FreeOSMemory)
	p.rooms = registry.New(p.store, p.log)
	p.handler = server.New(server.Config{
		Rooms: p.rooms, Site: site, HostKey: hostKey, Log: p.log, PublicURL: p.publicURL, TrustedProxies: p.proxies, Health: p.health,
		LTI:       lti.NewTool(p.store),
		SignOn:    p.signOnClient(),
		Addresses: func() []string { return server.LANAddresses(p.scheme, p.bound) },
		Rehearse: func(ctx context.Context, code, joinKey string, students int) error {
			return simulate(ctx, server.JoinURL(p.localURL(), code, joinKey), students)
		},
	})
	return nil
}

// serve returns when ctx ends.
func (p *program) serve(ctx context.Context, handler http.Handler) error {
	web := &http.Server{
		Handler: handler, ErrorLog: slog.NewLogLogger(p.log.Handler(), slog.LevelWarn),
		ReadHeaderTimeout: 10 * time.Second, ReadTimeout: time.Minute, WriteTimeout: 2 * time.Minute, MaxHeaderBytes: 32 << 10, IdleTimeout: 2 * time.Minute,
	}
	defer web.Close()
	web.RegisterOnShutdown(p.handler.Drain)
	failed := make(chan error, 1)
	go func() { failed <- web.Serve(p.listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
		p.log.Info("stopping")
		draining, cancel := context.WithTimeout(context.Background(), drainWithin)
		defer cancel()
		_ = web.Shutdown(draining) // requests that outlast it are cut
		return nil
	}
}

func (p *program) close() {
	_ = p.listener.Close() // serving may have closed it already
	if p.handler != nil {
		p.rooms.Close() // first, so that the last answers can still reach their sockets
		p.handler.Close()
	}
	if p.store == nil {
		return
	}
	if err := p.store.Close(); err != nil {
		p.log.Error("could not close the database", "error", err)
	}
}

func atTerminal() bool { return term.IsTerminal(int(os.Stdout.Fd())) }

func (f webFlags) opensBrowser() bool { return atTerminal() && !f.NoOpen }

func (f webFlags) openBrowser(link string) {
	if f.opensBrowser() {
		browser.Stdout, browser.Stderr = io.Discard, io.Discard
		go func() { _ = browser.OpenURL(link) }() // with no browser, the printed link serves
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
