package account

import (
	"context"
	"slices"
	"time"

	"github.com/chalknet/chalknet/room/refusal"
)

const (
	ticketLife = time.Minute
	// PassedOnLife is how long a teacher's own link waits to be used.
	PassedOnLife = 10 * time.Minute
	// retryLife is how long the browser that used a ticket may ask again, in case the answer was lost.
	retryLife = 15 * time.Minute
	// maxTickets keeps a teacher's document small. One more ends the oldest.
	maxTickets = 50
)

// ErrLinkSpent refuses a ticket or an invitation.
var ErrLinkSpent = refusal.New(refusal.Unauthorized, "account.linkSpent")

// Ticket stands in for a sign-in in a link, since links stay in mailboxes and in a browser's history. It works once.
type Ticket struct {
	Hash    string    `json:"hash"`
	Expires time.Time `json:"expires"`
	// Terms are those of the sign-in that it is exchanged for.
	Terms
	// Parent is the hash of the sign-in or key that asked for it, if any, and must still be good when it is used.
	Parent string `json:"parent,omitempty"`
	// IsInvitation is set for the host's link, of which a teacher has one at a time.
	IsInvitation bool `json:"isInvitation,omitempty"`
	// Attempt is the hash of the secret that came with its use, and SignIn is the hash of the sign-in that this got.
	Attempt string `json:"attempt,omitempty"`
	SignIn  string `json:"signIn,omitempty"`
}

func (t Ticket) isUsed() bool { return t.SignIn != "" }

// Ticket returns a secret that a browser can exchange within a minute for a sign-in, which lasts for life. The name may be empty.
func (l *List) Ticket(ctx context.Context, id, name string, life time.Duration) (secret string, _ error) {
	secret = newCredential(id)
	return secret, l.editPresent(ctx, id, func(t *Teacher) error {
		t.addTicket(secret, ticketLife, Ticket{Name: name, Life: life})
		return nil
	})
}

// PassOn returns a ticket for a sign-in like the credential's, which lasts no longer than that.
func (l *List) PassOn(ctx context.Context, id, credential string) (secret string, _ error) {
	secret = newCredential(id)
	return secret, l.editPresent(ctx, id, func(t *Teacher) error {
		t.addTicket(secret, PassedOnLife, Ticket{Parent: hashOf(credential)})
		return nil
	})
}

// termsOf reports false if a ticket's parent has ended.
func (t *Teacher) termsOf(ticket Ticket) (Terms, bool) {
	switch parent := t.signIn(ticket.Parent); {
	case ticket.Parent == "":
		return ticket.Terms, true
	case parent == nil:
		return invitedTerms, ticket.Parent == t.KeyHash
	case parent.Renews:
		return parent.Terms, true
	default:
		return Terms{Name: parent.Name, Life: time.Until(parent.Expires)}, true
	}
}

func (t *Teacher) addTicket(secret string, life time.Duration, ticket Ticket) {
	now := time.Now().UTC()
	ticket.Hash, ticket.Expires = hashOf(secret), now.Add(life)
	t.Tickets = slices.DeleteFunc(t.Tickets, func(each Ticket) bool { return !now.Before(each.Expires) })
	t.Tickets = append(t.Tickets[max(len(t.Tickets)+1-maxTickets, 0):], ticket)
}

// usableTicket returns nil unless a secret is that of a ticket which is unused, or which this attempt has used.
func (t *Teacher) usableTicket(secret, attempt string) (*Ticket, Terms) {
	hash := hashOf(secret)
	place := slices.IndexFunc(t.Tickets, func(each Ticket) bool { return each.Hash == hash && time.Now().Before(each.Expires) })
	if place < 0 {
		return nil, Terms{}
	}
	ticket := &t.Tickets[place]
	// A retry must not undo a signing out.
	isRetry := attempt != "" && hashOf(attempt) == ticket.Attempt && t.signIn(ticket.SignIn) != nil
	terms, isGood := t.termsOf(*ticket)
	if !isGood || ticket.isUsed() && !isRetry {
		return nil, Terms{}
	}
	return ticket, terms
}

// Redeem exchanges a ticket, an invitation or a teacher's key for a sign-in.
// The attempt is a secret of the browser's, or empty. Asking again with the same one replaces the sign-in that the first request got.
func (l *List) Redeem(ctx context.Context, secret, attempt string) (token string, _ error) {
	holder, err := l.holderOf(ctx, secret, ErrLinkSpent)
	if err != nil {
		return "", err
	}
	token = newCredential(holder.ID)
	return token, l.edit(ctx, holder.ID, func(t *Teacher) error {
		if hashOf(secret) == t.KeyHash {
			t.addSignIn(token, invitedTerms)
			return nil
		}
		ticket, terms := t.usableTicket(secret, attempt) // a removed teacher has none
		if ticket == nil {
			return ErrLinkSpent
		}
		if !ticket.isUsed() {
			ticket.Expires = time.Now().UTC().Add(retryLife)
		}
		t.endSignIn(ticket.SignIn)
		ticket.Attempt, ticket.SignIn = hashOf(attempt), hashOf(token)
		t.addSignIn(token, terms)
		return nil
	})
}

// Invitee returns the teacher whom a link would sign in, and does not use it up.
func (l *List) Invitee(ctx context.Context, secret, attempt string) (Teacher, error) {
	t, err := l.holderOf(ctx, secret, ErrLinkSpent)
	if ticket, _ := t.usableTicket(secret, attempt); err == nil && ticket == nil {
		return Teacher{}, ErrLinkSpent
	}
	return t, err
}
