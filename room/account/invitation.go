package account

import (
	"context"
	"crypto/rand"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/chalknet/chalknet/room/refusal"
)

// InvitationLife is how long the host's link waits to be used.
const InvitationLife = 7 * 24 * time.Hour

const maxNameLength = 80

// invitedTerms renew a sign-in, since no other system is there to vouch for an invited teacher again in the middle of term.
var invitedTerms = Terms{Life: 30 * 24 * time.Hour, Renews: true}

var (
	errBadName    = refusal.New(refusal.OutOfRange, "account.badName", "most", maxNameLength)
	errNotInvited = refusal.New(refusal.Forbidden, "account.notInvited")
)

// Invite adds a teacher, and returns their key and the secret of their link.
func (l *List) Invite(ctx context.Context, name string) (t Teacher, key, link string, _ error) {
	name, err := cleanName(name)
	if err != nil {
		return t, "", "", err
	}
	t = Teacher{ID: IDFor(Invited, rand.Text()), Name: name, Source: Invited, Created: time.Now().UTC()}
	key, link = newCredential(t.ID), newCredential(t.ID)
	t.KeyHash = hashOf(key)
	t.invite(link)
	return t, key, link, l.all.Create(ctx, t.ID, t)
}

func cleanName(typed string) (string, error) {
	name := strings.Join(strings.Fields(typed), " ")
	if name == "" || utf8.RuneCountInString(name) > maxNameLength || strings.ContainsFunc(name, unicode.IsControl) {
		return "", errBadName
	}
	return name, nil
}

// Rename changes an invited teacher's name. Anyone else's comes from their provider or LMS.
func (l *List) Rename(ctx context.Context, id, name string) error {
	return l.editInvited(ctx, id, func(t *Teacher) (err error) {
		t.Name, err = cleanName(name)
		return err
	})
}

func (t *Teacher) invite(link string) {
	t.Tickets = slices.DeleteFunc(t.Tickets, func(each Ticket) bool { return each.IsInvitation })
	t.addTicket(link, InvitationLife, Ticket{Terms: invitedTerms, IsInvitation: true})
}

// InvitedUntil returns when the teacher's unused invitation expires, or the zero time if they have none.
func (t Teacher) InvitedUntil() time.Time {
	for _, each := range t.Tickets {
		if each.IsInvitation && !each.isUsed() && time.Now().Before(each.Expires) {
			return each.Expires
		}
	}
	return time.Time{}
}

// NewInvitation returns the secret of a link that replaces the teacher's last one.
func (l *List) NewInvitation(ctx context.Context, id string) (link string, _ error) {
	return l.issue(ctx, id, (*Teacher).invite)
}

// NewKey returns a key that replaces the teacher's last one.
func (l *List) NewKey(ctx context.Context, id string) (key string, _ error) {
	return l.issue(ctx, id, func(t *Teacher, key string) { t.KeyHash = hashOf(key) })
}

func (l *List) issue(ctx context.Context, id string, keep func(t *Teacher, secret string)) (secret string, _ error) {
	secret = newCredential(id)
	return secret, l.editInvited(ctx, id, func(t *Teacher) error {
		keep(t, secret)
		return nil
	})
}

// editInvited refuses other teachers, whom a key or a link would let outlast their place at the provider or in the LMS.
func (l *List) editInvited(ctx context.Context, id string, change func(*Teacher) error) error {
	return l.editPresent(ctx, id, func(t *Teacher) error {
		if t.Source != Invited {
			return errNotInvited
		}
		return change(t)
	})
}
