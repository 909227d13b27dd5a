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
	ada, bo := do("POST /api/teachers", hostKey, `{"name":"Ada"}`), do("POST /api/teachers", hostKey, `{"name":"Bo"}`)
	id := do("POST /api/lessons", ada.Key, `{"scenes":[{}]}`).ID
	own := "/api/lessons/" + id
	drawn := decoded[picture.Picture](t, h.call("POST "+own+"/pictures", ada.Key, blackPNG(8))).Name
	titled := func(title string) string {
		return fmt.Sprintf(`{"version":2,"title":%q,"scenes":[{"page":{"picture":%q},"speaker":"Pause"}]}`, title, drawn)
	}
	first := do("PUT "+own+"?base="+id, ada.Key, titled("First")).Revision
	shared := do("PUT "+own+"/shared", ada.Key, "").ID
	onShelf := "/api/department/" + shared
	do("PUT "+own+"?base="+first, ada.Key, titled("Second"))
	expectShelf(ada.Key, "true, First by Ada: original true, behind true")
	expectShelf(bo.Key, "true, First by Ada: original false, behind false")

	taken := do("POST "+onShelf+"/copies", bo.Key, "").ID
	if do("POST "+onShelf+"/copies", bo.Key, "").ID != taken || do("PUT "+own+"/shared", ada.Key, "").ID != shared {
		t.Error("a repeat made another row")
	}
	expectShelf(ada.Key, "true, Second by Ada: original true, behind false")
	for _, key := range []string{ada.Key, bo.Key, hostKey} {
		h.call("PUT /api/lessons/"+shared+"?base="+first, key, titled("Third")).isRefusal(t, 404, refusal.NotFound)
		do("DELETE /api/lessons/"+shared, key, "") // which finds nothing to delete
	}
	h.call("PUT "+own+"/shared", bo.Key, "").isRefusal(t, 404, refusal.NotFound)
	h.call("POST /api/department/"+id+"/copies", bo.Key, "").isRefusal(t, 404, refusal.NotFound)
	h.call("DELETE "+onShelf, bo.Key, "").isRefusal(t, 403, refusal.Forbidden)

	do("DELETE /api/teachers/"+ada.ID, hostKey, "")
	expectShelf(bo.Key, "true, Second by Ada: original false, behind false")
	heir := do("POST /api/teachers", hostKey, `{"name":"Cy"}`)
	do("POST /api/teachers/"+ada.ID+"/hand-over", hostKey, `{"to":"`+heir.ID+`"}`)
	do("PUT "+own+"/shared", heir.Key, "")
	expectShelf(heir.Key, "true, Second by Cy: original true, behind false")

	if draft := h.call("GET /api/lessons/"+taken+"/draft", bo.Key, ""); !bytes.Contains(draft.body, []byte(`"First"`)) {
		t.Errorf("the copy that was taken is now %s", draft.body)
	}
	do("DELETE /api/lessons/"+taken, bo.Key, "")
	do("DELETE "+own, heir.Key, "")
	taken = do("POST "+onShelf+"/copies", bo.Key, "").ID
	do("DELETE "+onShelf, hostKey, "")
	expectShelf(bo.Key, "true")
	kept := h.call("GET /api/pictures/"+drawn, "", "").status
	do("DELETE /api/lessons/"+taken, bo.Key, "")
	if gone := h.call("GET /api/pictures/"+drawn, "", "").status; kept != 200 || gone != 404 {
		t.Errorf("the picture got %d with its last lesson, and %d without", kept, gone)
	}
}
