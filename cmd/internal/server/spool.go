package server

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/chalknet/chalknet/frontend/i18n"
	"github.com/chalknet/chalknet/room"
	"github.com/chalknet/chalknet/room/refusal"
)

// longestUploadPause lets a large file take its time over bad Wi-Fi, while a dead connection soon gives up its place.
const longestUploadPause = time.Minute

// spoolPlaces bounds the disk that uploads take, and the queue for the PDF renderer.
var spoolPlaces = make(chan struct{}, 4)

// spooledFile is a request's body in a temporary file.
type spooledFile struct {
	*os.File
	size int64
}

// spoolBody copies the body to disk, and gives the request time for what follows. The caller must remove the file.
func spoolBody(c echo.Context, limit int64) (*spooledFile, error) {
	tooLarge := i18n.New("upload.overLimit", "megabytes", limit>>20)
	if c.Request().ContentLength > limit {
		return nil, tooLarge
	}
	select {
	case spoolPlaces <- struct{}{}:
	default:
		return nil, refusal.New(refusal.Unavailable, "upload.busy")
	}
	temporary, err := os.CreateTemp("", "chalknet-upload-")
	if err != nil {
		<-spoolPlaces
		return nil, fmt.Errorf("spooling an upload: %w", err)
	}
	_ = os.Remove(temporary.Name()) // where the system allows this, not even a crash leaves the file behind
	file, control := &spooledFile{File: temporary}, http.NewResponseController(c.Response())

	file.size, err = io.Copy(temporary, io.LimitReader(patientBody{c.Request().Body, control}, limit+1))
	allowSlowUpload(c)
	if err != nil && !errors.Is(err, errBrokenBody) {
		err = room.NotSaved(err)
	} else if err == nil && file.size > limit {
		err = tooLarge
	}
	if err != nil {
		file.remove()
		return nil, err
	}
	return file, nil
}

func (f *spooledFile) remove() {
	_ = f.Close()
	_ = os.Remove(f.Name()) // it has gone already, except on Windows
	<-spoolPlaces
}

// patientBody waits for as long as the body keeps arriving.
type patientBody struct {
	io.Reader
	control *http.ResponseController
}

func (b patientBody) Read(p []byte) (int, error) {
	// Over HTTP/2 the deadline for the answer ends the request, even while nothing is being written.
	deadline := time.Now().Add(longestUploadPause)
	_, _ = b.control.SetReadDeadline(deadline), b.control.SetWriteDeadline(deadline) // every real connection can
	n, err := b.Reader.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = errBrokenBody
	}
	return n, err
}
