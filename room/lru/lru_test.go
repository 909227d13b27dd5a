package lru

import (
	"testing"
	"testing/synctest"
	"time"
)

func TestTheLeastRecentlyUsedGoesFirstAndAllGoWhenIdle(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		cache := New[string, int](3 * (1000 + entryBytes))
		holds := func(want string) {
			t.Helper()
			got := ""
			for _, key := range []string{"a", "b", "c", "d", "e"} {
				if _, found := cache.Get(key); found {
					got += key
				}
			}
			if got != want {
				t.Errorf("it holds %q, want %q", got, want)
			}
		}
		for _, key := range []string{"a", "b", "b", "c"} {
			cache.Put(key, 0, 1000)
		}
		cache.Get("a")
		cache.Put("d", 0, 1000)
		holds("acd")
		cache.Put("e", 0, 2000)
		time.Sleep(idleLimit - time.Second)
		holds("de")
		time.Sleep(idleLimit + time.Second)
		holds("")
	})
}
