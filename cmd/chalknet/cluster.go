package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"

	"github.com/chalknet/chalknet/room/jetstream"
	"github.com/chalknet/chalknet/room/registry"
	"github.com/chalknet/chalknet/room/sqlite"
)

// natsFlags belong to every command that can work on a cluster.
type natsFlags struct {
	NATS  string `name:"nats" group:"Cluster" env:"CHALKNET_NATS" placeholder:"URL" help:"Keep rooms in these NATS servers, with commas between, and not in the data folder."`
	Creds string `name:"nats-creds" group:"Cluster" env:"CHALKNET_NATS_CREDS" placeholder:"FILE" help:"A NATS credentials file. A password or token goes in the URL."`
	CA    string `name:"nats-ca" group:"Cluster" env:"CHALKNET_NATS_CA" placeholder:"FILE" help:"The authority that signed the NATS servers' certificates."`
	Cert  string `name:"nats-cert" group:"Cluster" env:"CHALKNET_NATS_CERT" placeholder:"FILE" help:"A certificate to show to NATS."`
	Key   string `name:"nats-key" group:"Cluster" env:"CHALKNET_NATS_KEY" placeholder:"FILE" help:"Its private key."`
}

// Validate is called by the parser.
func (f natsFlags) Validate() error {
	if f.NATS == "" && f != (natsFlags{}) {
		return errors.New("the --nats-… flags need --nats")
	}
	return nil
}

func (f natsFlags) openCluster(ctx context.Context, log *slog.Logger) (*jetstream.Store, error) {
	return jetstream.Open(ctx, jetstream.Options{URL: f.NATS, Credentials: f.Creds, CA: f.CA, Cert: f.Cert, Key: f.Key, Log: log})
}

// serveAsNode keeps nothing on this computer.
func (c *serveCommand) serveAsNode(ctx context.Context, p *program) error {
	defer p.close()
	if c.HostKey == "" {
		return errors.New("with --nats, give every node the same --host-key")
	}
	store, err := c.openCluster(ctx, p.log)
	if err != nil {
		return err
	}
	p.store, p.health = store, store.Health
	context.AfterFunc(ctx, store.Hurry)
	if err := store.JoinAsNode(ctx, c.HostKey); errors.Is(err, jetstream.ErrOtherHostKey) {
		return fmt.Errorf("%w; give every node the same --host-key, or replace it with chalknet new-host-key --nats", err)
	} else if err != nil {
		return err
	}
	if err := p.assemble(c.HostKey); err != nil {
		return err
	}
	fmt.Printf("Chalknet is listening on %s and keeps its rooms in NATS (copies: %d)\n", p.localURL(), store.Copies())
	fmt.Printf("To teach, open %s and enter the host key that you set.\n", p.home)
	return p.serve(ctx, p.handler)
}

type importCommand struct {
	File string `arg:"" type:"existingfile" help:"A file from chalknet backup."`
	natsFlags
}

func (c *importCommand) Run(ctx context.Context) error {
	if c.NATS == "" {
		return errors.New("name the cluster to copy into with --nats")
	}
	folder, err := os.MkdirTemp("", "chalknet-import-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	from, err := sqlite.OpenCopy(ctx, c.File, filepath.Join(folder, databaseName))
	if err != nil {
		return fmt.Errorf("%s is not a whole backup that this Chalknet can read", c.File)
	}
	defer from.Close()
	to, err := c.openCluster(ctx, newLog())
	if err != nil {
		return err
	}
	defer to.Close()
	done, err := registry.Copy(ctx, from, to)
	fmt.Printf("Recordings copied: %d. Lessons copied: %d. There already: %d.\n", done.Recordings, done.Lessons, done.Skipped)
	if done.Assignments > 0 {
		fmt.Printf("Assignments copied: %d.\n", done.Assignments)
	}
	if done.Courses > 0 {
		fmt.Printf("Courses copied: %d.\n", done.Courses)
	}
	return err
}
