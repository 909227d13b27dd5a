package server

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/chalknet/chalknet/demos/picture"
	"github.com/chalknet/chalknet/room/library"
	"github.com/chalknet/chalknet/room/refusal"
)

func TestASharedLessonIsAFrozenCopyThatOnlyItsSharerAndTheHostControl(t *testing.T) {
	h := newHost(t)
	type made struct{ ID, Key, Revision string }
	do := func(route, key, body string) made { return decoded[made](t, h.call(route, key, body)) }
	expectShelf := func(key, want string) {
		t.Helper()
		shelf := decoded[struct {
			HasTeachers bool
			Lessons     []struct {
				library.SharedCopy
				SharedBy string
			}
		}](t, h.call("GET /api/department", key, ""))
		got := fmt.Sprint(shelf.HasTeachers)
		for _, each := range shelf.Lessons {
			got += fmt.Sprintf(", %s by %s: original %t, behind %t", each.Title, each.SharedBy, each.Original != "", each.IsBehind)
		}
		if got != want {
			t.Errorf("the shelf is %q, want %q", got, want)
		}
	}
	expectShelf(hostKey, "false")
	sharer, taker := do("POST /api/teachers", hostKey, `{"name":"Sharer"}`), do("POST /api/teachers", hostKey, `{"name":"Taker"}`)
	id := do("POST /api/lessons", sharer.Key, `{"scenes":[{}]}`).ID
	own := "/api/lessons/" + id
	drawn := decoded[picture.Picture](t, h.call("POST "+own+"/pictures", sharer.Key, blackPNG(8))).Name
	titled := func(title string) string {
		return fmt.Sprintf(`{"version":2,"title":%q,"scenes":[{"page":{"picture":%q},"speaker":"Pause"}]}`, title, drawn)
	}
	first := do("PUT "+own+"?base="+id, sharer.Key, titled("First")).Revision
	shared := do("PUT "+own+"/shared", sharer.Key, "").ID
	onShelf := "/api/department/" + shared
	do("PUT "+own+"?base="+first, sharer.Key, titled("Second"))
	expectShelf(sharer.Key, "true, First by Sharer: original true, behind true")
	expectShelf(taker.Key, "true, First by Sharer: original false, behind false")

	taken := do("POST "+onShelf+"/copies", taker.Key, "").ID
	if do("POST "+onShelf+"/copies", taker.Key, "").ID != taken || do("PUT "+own+"/shared", sharer.Key, "").ID != shared {
		t.Error("a repeat made another row")
	}
	expectShelf(sharer.Key, "true, Second by Sharer: original true, behind false")
	for _, key := range []string{sharer.Key, taker.Key, hostKey} {
		h.call("PUT /api/lessons/"+shared+"?base="+first, key, titled("Third")).isRefusal(t, 404, refusal.NotFound)
		do("DELETE /api/lessons/"+shared, key, "") // which finds nothing to delete
	}
	h.call("PUT "+own+"/shared", taker.Key, "").isRefusal(t, 404, refusal.NotFound)
	h.call("POST /api/department/"+id+"/copies", taker.Key, "").isRefusal(t, 404, refusal.NotFound)
	h.call("DELETE "+onShelf, taker.Key, "").isRefusal(t, 403, refusal.Forbidden)

	do("DELETE /api/teachers/"+sharer.ID, hostKey, "")
	expectShelf(taker.Key, "true, Second by Sharer: original false, behind false")
	heir := do("POST /api/teachers", hostKey, `{"name":"Heir"}`)
	do("POST /api/teachers/"+sharer.ID+"/hand-over", hostKey, `{"to":"`+heir.ID+`"}`)
	do("PUT "+own+"/shared", heir.Key, "")
	expectShelf(heir.Key, "true, Second by Heir: original true, behind false")

	if draft := h.call("GET /api/lessons/"+taken+"/draft", taker.Key, ""); !bytes.Contains(draft.body, []byte(`"First"`)) {
		t.Errorf("the copy that was taken is now %s", draft.body)
	}
	do("DELETE /api/lessons/"+taken, taker.Key, "")
	do("DELETE "+own, heir.Key, "")
	taken = do("POST "+onShelf+"/copies", taker.Key, "").ID
	do("DELETE "+onShelf, hostKey, "")
	expectShelf(taker.Key, "true")
	kept := h.call("GET /api/pictures/"+drawn, "", "").status
	do("DELETE /api/lessons/"+taken, taker.Key, "")
	if gone := h.call("GET /api/pictures/"+drawn, "", "").status; kept != 200 || gone != 404 {
		t.Errorf("the picture got %d with its last lesson, and %d without", kept, gone)
	}
}
