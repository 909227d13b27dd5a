package sqlite

import (
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"
	"sync"

	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"
)

const (
	// reserveBytes lets a full log be copied into the database, with room for a large last commit.
	reserveBytes = 2 * checkpointPages * pageBytes
	reserveStep  = 512 << 10
)

// reserve is a file that holds disk space back. SQLite needs some space even to start or to delete,
// so without it a full disk could never be cleared from within Chalknet.
type reserve struct {
	path string
	mu   sync.Mutex
}

// retryWithSpace runs work, and for as long as it fails for want of space, frees more and runs it again.
func (r *reserve) retryWithSpace(work func() error) error {
	for {
		if err := work(); !mayBeFull(err) || !r.freeSome() {
			return err
		}
	}
}

// mayBeFull includes other failures to write, since SQLite reports a quota or a full disk as those too.
func mayBeFull(err error) bool {
	return hasCode(err, codes.SQLITE_FULL, codes.SQLITE_IOERR_WRITE, codes.SQLITE_IOERR_FSYNC, codes.SQLITE_IOERR_SHMSIZE)
}

func hasCode(err error, wanted ...int) bool {
	failure, ok := errors.AsType[*sqlite.Error](err)
	return ok && slices.Contains(wanted, failure.Code())
}

func (r *reserve) freeSome() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	file, err := os.Stat(r.path)
	return err == nil && file.Size() > 0 && os.Truncate(r.path, max(file.Size()-reserveStep, 0)) == nil
}

// refill takes back what it can. A disk that never had room for the reserve goes without one.
func (r *reserve) refill() {
	r.mu.Lock()
	defer r.mu.Unlock()
	var size int64
	before, statErr := os.Stat(r.path)
	if statErr == nil {
		size = before.Size()
	}
	if size >= reserveBytes {
		return
	}
	file, err := os.OpenFile(r.path, os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	if err != nil {
		return
	}
	_, err = io.CopyN(file, rand.Reader, reserveBytes-size) // zeros take no space where the disk compresses
	if errors.Join(err, file.Close()) != nil && errors.Is(statErr, fs.ErrNotExist) {
		_ = os.Remove(r.path)
	}
}
