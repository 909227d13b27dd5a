package server

import (
	"bytes"
	"compress/flate"
	"context"
	"encoding/binary"
	"hash/crc32"
	"hash/maphash"
	"io"
	"strings"
	"sync"

	"github.com/labstack/echo/v4"

	"github.com/chalknet/chalknet/room/lru"
	"github.com/chalknet/chalknet/room/share"
)

const compressedBytesKept = 16 << 20

// The fixed parts of a gzip file (RFC 1952): a header with no options, and an empty last block.
const (
	gzipHeader = "\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\xff"
	lastBlock  = "\x03\x00"
)

// compressor gzips downloads. A gzip.Writer would hold a megabyte for as long as its reader
// takes, and repeat the work for every student. So each write is deflated by itself and kept
// by its content, and the results are sent end to end, which is a valid stream.
type compressor struct {
	seed     maphash.Seed
	deflated *lru.Cache[uint64, []byte]
	writers  sync.Pool
}

func newCompressor() *compressor {
	return &compressor{seed: maphash.MakeSeed(), deflated: lru.New[uint64, []byte](compressedBytesKept), writers: sync.Pool{New: func() any {
		writer, _ := flate.NewWriter(nil, flate.BestSpeed) // it fails only for a bad level
		return writer
	}}}
}

func acceptsGzip(c echo.Context) bool {
	return strings.Contains(c.Request().Header.Get(echo.HeaderAcceptEncoding), "gzip")
}

// gzip sends all that write writes, and counts the compressing against the owner's share.
func (z *compressor) gzip(ctx context.Context, out io.Writer, owner *share.Share, write func(io.Writer) error) error {
	if _, err := io.WriteString(out, gzipHeader); err != nil {
		return err
	}
	var checksum, size uint32
	err := write(writerFunc(func(plain []byte) (int, error) {
		var blocks []byte
		err := owner.Do(ctx, func() error {
			blocks, checksum, size = z.deflate(plain), crc32.Update(checksum, crc32.IEEETable, plain), size+uint32(len(plain))
			return nil
		})
		if err == nil {
			_, err = out.Write(blocks)
		}
		return len(plain), err
	}))
	if err == nil {
		_, err = out.Write(binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32([]byte(lastBlock), checksum), size))
	}
	return err
}

// deflate returns whole blocks that refer to nothing before them.
func (z *compressor) deflate(plain []byte) []byte {
	key := maphash.Bytes(z.seed, plain)
	if blocks, found := z.deflated.Get(key); found {
		return blocks
	}
	var blocks bytes.Buffer
	writer := z.writers.Get().(*flate.Writer)
	defer z.writers.Put(writer)
	writer.Reset(&blocks)
	_, _ = writer.Write(plain) // a bytes.Buffer cannot fail
	_ = writer.Flush()
	kept := bytes.Clone(blocks.Bytes())
	z.deflated.Put(key, kept, len(kept))
	return kept
}

type writerFunc func([]byte) (int, error)

func (w writerFunc) Write(p []byte) (int, error) { return w(p) }
