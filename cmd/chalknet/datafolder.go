package main

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/adrg/xdg"
	"github.com/gofrs/flock"
)

const databaseName = "chalknet.db"

// dataFolder is the folder that one server at a time keeps its files in.
type dataFolder struct {
	path string
	*flock.Flock
}

// dataFlag belongs to every command that uses the data folder.
type dataFlag struct {
	Data string `env:"CHALKNET_DATA" placeholder:"DIR" help:"Where rooms are kept. By default, chalknet in your user data folder."`
}

func (d dataFlag) folderPath() string { return cmp.Or(d.Data, filepath.Join(xdg.DataHome, "chalknet")) }

func (d dataFlag) openFolder() (*dataFolder, error) {
	path := d.folderPath()
	folder := &dataFolder{path: path, Flock: flock.New(filepath.Join(path, "lock"))}
	if err := os.MkdirAll(path, 0o700); err != nil {
		return nil, folder.unwritable(err)
	}
	locked, err := folder.TryLock()
	if err != nil {
		return nil, folder.unwritable(err)
	}
	if !locked {
		return nil, fmt.Errorf("another Chalknet is using the data folder %s; stop it, or choose another folder with --data", path)
	}
	return folder, nil
}

func (f *dataFolder) databasePath() string { return filepath.Join(f.path, databaseName) }
func (f *dataFolder) hostKeyPath() string  { return filepath.Join(f.path, "host-key") }

func checkHostKey(given string) error {
	if given != strings.TrimSpace(given) || strings.ContainsFunc(given, func(r rune) bool { return r < ' ' || r > '~' }) {
		return errors.New("--host-key travels in a header, so it must be printable ASCII with no space at either end")
	}
	return nil
}

// hostKey returns the given key, or else the stored one, which it makes if need be.
func (f *dataFolder) hostKey(given string) (string, error) {
	if given != "" {
		return given, nil
	}
	stored, err := os.ReadFile(f.hostKeyPath())
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", fmt.Errorf("cannot read the host key: %w", err)
	}
	if key := strings.TrimSpace(string(stored)); key != "" {
		return key, nil
	}
	return f.newHostKey()
}

func (f *dataFolder) newHostKey() (string, error) {
	key := rand.Text()
	if err := os.WriteFile(f.hostKeyPath(), []byte(key+"\n"), 0o600); err != nil {
		return "", f.unwritable(err)
	}
	return key, nil
}

func (f *dataFolder) unwritable(err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	return fmt.Errorf("cannot write to the data folder %s (%w); choose another with --data", f.path, err)
}
