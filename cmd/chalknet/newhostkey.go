package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/chalknet/chalknet/room/account"
	"github.com/chalknet/chalknet/room/document"
	"github.com/chalknet/chalknet/room/lti"
	"github.com/chalknet/chalknet/room/sqlite"
)

type newHostKeyCommand struct {
	dataFlag
	HostKey string `group:"Cluster" env:"CHALKNET_HOST_KEY" placeholder:"KEY" help:"The cluster's new key."`
	natsFlags
	KeepTeachers bool `help:"Leave teachers' keys and sign-ins as they are. Use it only if the old key has not leaked."`

	// report is printed once the key has been replaced.
	report strings.Builder
}

// Run also revokes teachers' links, since whoever had the old key could make their own.
func (c *newHostKeyCommand) Run(ctx context.Context) error {
	replace := c.inFolder
	if c.NATS != "" {
		replace = c.inCluster
	}
	if err := replace(ctx); err != nil {
		return err
	}
	fmt.Println("Old console and projector links no longer work. Open each room again from the home page.")
	fmt.Print(c.report.String())
	return nil
}

// review ends what the old key could have given to somebody else, and lists what only the host can judge.
func (c *newHostKeyCommand) review(ctx context.Context, store document.Store) error {
	accounts := account.NewList(store)
	teachers, err := accounts.All(ctx)
	if err != nil {
		return err
	}
	if len(teachers) > 0 && c.KeepTeachers {
		c.report.WriteString("Teachers' keys and sign-ins still work, and so do any that were made with the old key.\n")
	} else if len(teachers) > 0 {
		if err := accounts.EndAllCredentials(ctx); err != nil {
			return err
		}
		c.report.WriteString("Every teacher is signed out, and their keys and links no longer work, since the old key could make those.\n" +
			"At /admin, make a new link for each invited teacher whom you know, and remove any whom you do not.\n")
	}
	// A platform stays, since deleting a real one would shut its learners out and hold up their scores.
	platforms, err := lti.NewTool(store).Platforms(ctx)
	if len(platforms) > 0 {
		c.report.WriteString("The old key could also register or alter an LMS. Check these, and at /admin delete or correct any that is wrong:\n")
	}
	for _, p := range platforms {
		fmt.Fprintf(&c.report, "  %q, client %q, with keys from %q\n", p.Issuer, p.ClientID, p.JWKSURL)
	}
	return err
}

func (c *newHostKeyCommand) inCluster(ctx context.Context) error {
	if c.HostKey == "" {
		return errors.New("give the cluster's new key with --host-key")
	}
	if err := checkHostKey(c.HostKey); err != nil {
		return err
	}
	store, err := c.openCluster(ctx, newLog())
	if err != nil {
		return err
	}
	defer store.Close()
	if err := store.ReplaceHostKey(ctx, c.HostKey, func() error { return c.review(ctx, store) }); err != nil {
		return err
	}
	fmt.Println("Start every node with the new --host-key.")
	return nil
}

func (c *newHostKeyCommand) inFolder(ctx context.Context) error {
	if _, err := os.Stat(filepath.Join(c.folderPath(), databaseName)); err != nil {
		return fmt.Errorf("%s is not Chalknet's data folder; name that with --data", c.folderPath())
	}
	folder, err := c.openFolder()
	if err != nil {
		return err
	}
	defer folder.Close()
	store, err := sqlite.Open(ctx, folder.databasePath())
	if err != nil {
		return fmt.Errorf("cannot open the database: %w", err)
	}
	if err := errors.Join(store.RevokeStaff(ctx), c.review(ctx, store), store.Close()); err != nil {
		return err
	}
	if _, err := folder.newHostKey(); err != nil {
		return err
	}
	fmt.Printf("The new host key is in %s. If you set --host-key, change that too.\n", folder.hostKeyPath())
	return nil
}
