package account

import (
	"context"
	"time"
)

// Remove ends a teacher's key, sign-ins and links. Their consoles are for the caller to end, which then calls ConsolesEnded.
func (l *List) Remove(ctx context.Context, id string) (removed Teacher, _ error) {
	err := l.edit(ctx, id, func(t *Teacher) error {
		if !t.IsRemoved() {
			t.Removed, t.HasConsolesLeft = time.Now().UTC(), true
			t.endCredentials()
		}
		removed = *t
		return nil
	})
	return removed, err
}

func (t *Teacher) endCredentials() { t.KeyHash, t.SignIns, t.Tickets = "", nil, nil }

// ConsolesEnded notes that a removal is complete.
func (l *List) ConsolesEnded(ctx context.Context, id string) error {
	return l.edit(ctx, id, func(t *Teacher) error {
		t.HasConsolesLeft = false
		return nil
	})
}

// Restore lets a removed teacher sign in again. No earlier key, sign-in or link comes back.
func (l *List) Restore(ctx context.Context, id string) error {
	return l.edit(ctx, id, func(t *Teacher) error {
		t.Removed = time.Time{}
		return nil
	})
}

// EndAllCredentials ends every teacher's key, sign-ins and links, and removes nobody.
func (l *List) EndAllCredentials(ctx context.Context) error {
	all, err := l.All(ctx)
	for _, each := range all {
		if err == nil {
			err = l.edit(ctx, each.ID, func(t *Teacher) error {
				t.endCredentials()
				return nil
			})
		}
	}
	return err
}
