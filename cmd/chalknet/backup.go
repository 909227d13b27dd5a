package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/chalknet/chalknet/room/sqlite"
)

type backupCommand struct {
	File string `arg:"" help:"The new file to write."`
	dataFlag
	NATS string `name:"nats" hidden:"" env:"CHALKNET_NATS"`
}

func (c *backupCommand) Run(ctx context.Context) error {
	if c.NATS != "" {
		return errors.New("this command copies a data folder; back a cluster up with: nats --server URL backup stream CHALKNET FOLDER, and the same for OBJ_CHALKNET_ATTACHMENTS")
	}
	if err := sqlite.Backup(ctx, filepath.Join(c.folderPath(), databaseName), c.File); err != nil {
		return err
	}
	fmt.Printf("Saved %s. To restore it, copy it into an empty data folder as %s.\n", c.File, databaseName)
	return nil
}
