package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/chalknet/chalknet/room/sqlite"
)

type backupCommand struct {
	File string `arg:"" help:"The new file to write."`
	dataFlag
}

func (c *backupCommand) Run(ctx context.Context) error {
	if err := sqlite.Backup(ctx, filepath.Join(c.folderPath(), databaseName), c.File); err != nil {
		return err
	}
	fmt.Printf("Saved %s. To restore it, copy it into an empty data folder as %s.\n", c.File, databaseName)
	return nil
}

type newHostKeyCommand struct{ dataFlag }

// Run also revokes teachers' links, since whoever had the old key could make their own.
func (c *newHostKeyCommand) Run(ctx context.Context) error {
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
	if err := errors.Join(store.RevokeStaff(ctx), store.Close()); err != nil {
		return err
	}
	if _, err := folder.newHostKey(); err != nil {
		return err
	}
	fmt.Printf("The new host key is in %s. If you set --host-key, change that too.\n", folder.hostKeyPath())
	fmt.Println("Old console and projector links no longer work. Open each room again from the home page.")
	return nil
}
