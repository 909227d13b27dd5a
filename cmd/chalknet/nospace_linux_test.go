//go:build soak

package main

import (
	"net/http"
	"os"
	"path/filepath"
	"testing"
)

// onSmallDisk runs the test again with a file system of 40 MB that only it can see, and gives that run its
// folder. The first run gets none. It needs a system that lets users make namespaces.
func onSmallDisk(t *testing.T) (folder string, isMounted bool) {
	t.Helper()
	if folder, isMounted = os.LookupEnv("SMALL_DISK"); isMounted {
		return folder, true
	}
	needs(t, "unshare")
	again := programUntil(within(t, buildPatience), "unshare", "--map-root-user", "--mount",
		"sh", "-c", `mount -t tmpfs -o size=40m none "$SMALL_DISK" && exec "$@"`, "sh", os.Args[0], "-test.run", t.Name())
	again.Env = append(os.Environ(), "SMALL_DISK="+t.TempDir())
	if output, err := again.CombinedOutput(); err != nil {
		t.Errorf("%v: %s", err, output)
	}
	return "", false
}

func fill(disk string) {
	filler := must(os.CreateTemp(disk, "filler"))
	defer filler.Close()
	for err := error(nil); err == nil; {
		_, err = filler.Write(make([]byte, 4096))
	}
}

func TestWithNoSpaceAndNoReserveTheMessageNamesTheDisk(t *testing.T) {
	disk, isMounted := onSmallDisk(t)
	if !isMounted {
		return
	}
	p := serveFrom(t, filepath.Join(disk, "data"))
	p.stop()
	must(0, os.Remove(filepath.Join(p.data, databaseName+"-reserve"))) // an earlier Chalknet kept none
	fill(disk)
	fails(t, "disk seems to be full", "new-host-key", "--data", p.data)
}

func TestWithNoSpaceADeletionFreesSomeAndTheServerStarts(t *testing.T) {
	disk, isMounted := onSmallDisk(t)
	if !isMounted {
		return
	}
	p := serveFrom(t, filepath.Join(disk, "data"))
	live := p.room("xor")
	_, item := p.largeRoom(10)
	fill(disk)
	const edit = `"type":"generate","shape":"spiral","count":5000`
	eventually(t, "edits are refused", func() bool {
		status, _ := live.try(edit)
		return status == http.StatusServiceUnavailable
	})
	p.stop()
	fill(disk)
	p.start()

	databaseSize := func() int64 { return must(os.Stat(filepath.Join(p.data, databaseName))).Size() }
	before := databaseSize()
	p.call("DELETE", "/api/library/"+item.ID, p.hostKey(), "", new(any))
	eventually(t, "the file has shrunk", func() bool { return databaseSize() < before/2 })
	eventually(t, "edits are taken", func() bool {
		status, _ := live.try(edit)
		return status == http.StatusOK
	})
}
