package assignment

import (
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/chalknet/chalknet/room/codes"
	"github.com/chalknet/chalknet/room/document"
	"github.com/chalknet/chalknet/room/protocol"
	"github.com/chalknet/chalknet/room/refusal"
	"github.com/chalknet/chalknet/room/share"
)

const (
	// maxSharedBytes bounds one student's shared scenes, compressed. In base64 they still fit in one document.
	maxSharedBytes = 128 << 10
	// A share's name has two parts of this length. The first stands for its student, and the second for its scene.
	namePartLength = 8
)

var errNoShare = refusal.New(refusal.NotFound, "practice.noShare", "most", protocol.MaxShares)

// newSharingTurns bounds the work of sharing on one node. Any student can add scenes in a loop, and anyone with a link can fetch one.
func newSharingTurns() *share.Owners[uuid.UUID] {
	return &share.Owners[uuid.UUID]{
		Within: share.New(share.Limit{Turns: 2, Cores: 0.25, Burst: 2 * time.Second}),
		Each:   share.Limit{Queue: protocol.MaxAssignmentStudents},
	}
}

// Share is a network that a student has shared from a practice lab.
type Share struct {
	Alias string          `json:"alias"`
	Scene json.RawMessage `json:"scene"`
}

// shelf is all that one student has shared, the newest first. As one document, it cannot be raced past its limits.
type shelf struct {
	Alias  string        `json:"alias"`
	Scenes []sharedScene `json:"scenes"`
}

type sharedScene struct {
	Name    string `json:"name"`
	Gzipped []byte `json:"gzipped"`
}

func (l *List) shelves(id uuid.UUID) document.Folder[shelf] {
	return document.Folder[shelf]{Store: l.store, Owner: id.String(), Kind: "shares"}
}

// namePart comes one way from a room's id, so that a shared link says nothing of the room.
func namePart(room uuid.UUID, scene []byte) string {
	hash := sha256.Sum256(append(room[:], scene...))
	return codes.Spell(hash[:], namePartLength)
}

// AddShare stores a scene for whoever has the name that it returns. The same scene gets the same name,
// and the student's oldest ones make room for it.
func (l *List) AddShare(ctx context.Context, id, room uuid.UUID, shared Share) (name string, _ error) {
	err := l.sharingTurns.Do(ctx, room, func() (err error) {
		name, err = l.storeShare(ctx, id, room, shared)
		return err
	})
	return name, err
}

func (l *List) storeShare(ctx context.Context, id, room uuid.UUID, shared Share) (name string, _ error) {
	added, err := packScene(shared.Scene)
	if err != nil {
		return "", err
	}
	shelfName := namePart(room, nil)
	added.Name = shelfName + namePart(room, shared.Scene)
	err = l.shelves(id).Update(ctx, shelfName, func(old *shelf) (*shelf, error) {
		scenes := []sharedScene{added}
		if old != nil {
			scenes = append(scenes, slices.DeleteFunc(old.Scenes, func(s sharedScene) bool { return s.Name == added.Name })...)
		}
		return &shelf{Alias: shared.Alias, Scenes: thoseThatFit(scenes)}, nil
	})
	if err != nil {
		return "", err
	}
	// If the assignment was deleted meanwhile, nothing else would ever delete this.
	if _, err := l.Get(ctx, id); errors.Is(err, ErrNotFound) {
		return "", errors.Join(err, l.DeleteShares(ctx, id, room))
	}
	return added.Name, nil
}

// packScene refuses a scene with words in it, since students type no text that another person sees.
func packScene(file json.RawMessage) (sharedScene, error) {
	scene, err := protocol.ResolveScene(file)
	if err != nil {
		return sharedScene{}, err
	}
	if !bytes.HasPrefix(file, []byte("{")) || scene.Title != "" || scene.Notes != "" || scene.Legend != nil {
		return sharedScene{}, refusal.New(refusal.BadScene, "practice.shareHasWords")
	}
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	_, _ = writer.Write(file) // a bytes.Buffer cannot fail
	_ = writer.Close()
	if packed.Len() > maxSharedBytes {
		return sharedScene{}, refusal.New(refusal.TooLarge, "practice.shareTooLarge", "kilobytes", maxSharedBytes>>10)
	}
	return sharedScene{Gzipped: packed.Bytes()}, nil
}

func thoseThatFit(scenes []sharedScene) []sharedScene {
	size := 0
	for k, scene := range scenes {
		if size += len(scene.Gzipped); size > maxSharedBytes || k == protocol.MaxShares {
			return scenes[:k]
		}
	}
	return scenes
}

// Share returns what was shared under a name.
func (l *List) Share(ctx context.Context, id uuid.UUID, name string) (found Share, _ error) {
	err := l.sharingTurns.Do(ctx, id, func() (err error) {
		found, err = l.readShare(ctx, id, name)
		return err
	})
	return found, err
}

func (l *List) readShare(ctx context.Context, id uuid.UUID, name string) (Share, error) {
	if name = codes.Tidy(name); len(name) != 2*namePartLength || strings.Trim(name, codes.Letters) != "" {
		return Share{}, errNoShare
	}
	stored, err := l.shelves(id).Get(ctx, name[:namePartLength])
	if err != nil && !errors.Is(err, document.ErrNotFound) {
		return Share{}, err
	}
	k := slices.IndexFunc(stored.Scenes, func(s sharedScene) bool { return s.Name == name })
	if k < 0 {
		return Share{}, errNoShare
	}
	reader, err := gzip.NewReader(bytes.NewReader(stored.Scenes[k].Gzipped))
	if err != nil {
		return Share{}, err
	}
	scene, err := io.ReadAll(reader)
	return Share{Alias: stored.Alias, Scene: scene}, err
}

// DeleteShares ends all the links that were shared from a room.
func (l *List) DeleteShares(ctx context.Context, id, room uuid.UUID) error {
	return l.shelves(id).Delete(ctx, namePart(room, nil))
}
