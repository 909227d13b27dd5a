package lti

import (
	"bytes"
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"io"
	"net/http"

	"github.com/chalknet/chalknet/room/outbound"
	"github.com/chalknet/chalknet/room/refusal"
)

// call is a request to a platform. Its bearer token and its JSON body are optional.
type call struct {
	method, url, token string
	body               []byte
}

// callJSON decodes a platform's answer. Its refusals name only the origin, since the rest of an address may hold a token.
func callJSON(ctx context.Context, client *http.Client, c call, answer any) error {
	request, err := http.NewRequestWithContext(ctx, c.method, c.url, bytes.NewReader(c.body))
	if err != nil {
		return unanswered(outbound.Origin(c.url), err)
	}
	request.Header.Set("Accept", "application/json")
	request.Header.Set("User-Agent", "Chalknet")
	if c.body != nil {
		request.Header.Set("Content-Type", "application/json")
	}
	if c.token != "" {
		request.Header.Set("Authorization", "Bearer "+c.token)
	}
	response, err := client.Do(request)
	if err != nil {
		return unanswered(outbound.Origin(c.url), err)
	}
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	switch {
	case response.StatusCode >= http.StatusMultipleChoices && c.body != nil:
		return refusal.New(refusal.Unavailable, "lti.callRefused", "origin", outbound.Origin(c.url), "status", response.StatusCode, "answer", clip(string(data)))
	case response.StatusCode >= http.StatusMultipleChoices:
		return refusal.New(refusal.Unavailable, "lti.callFailed", "origin", outbound.Origin(c.url), "status", response.StatusCode)
	case err != nil || json.Unmarshal(data, answer) != nil:
		return refusal.New(refusal.Unavailable, "lti.callUnreadable", "origin", outbound.Origin(c.url))
	}
	return nil
}

func unanswered(origin string, err error) error {
	if refused, isRefusal := errors.AsType[*refusal.Error](err); isRefusal {
		return refused
	}
	if _, isCertificate := errors.AsType[*tls.CertificateVerificationError](err); isCertificate {
		return refusal.New(refusal.Unavailable, "lti.callUntrusted", "origin", origin)
	}
	return refusal.New(refusal.Unavailable, "lti.callUnanswered", "origin", origin)
}
