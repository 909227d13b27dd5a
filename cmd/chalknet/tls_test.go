package main

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/chalknet/chalknet/cmd/internal/swarm"
)

func TestAClassRunsOverTLSFromCertificateFiles(t *testing.T) {
	lender := httptest.NewTLSServer(nil) // its certificate is for loopback
	defer lender.Close()
	cert := writeFile(t, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: lender.Certificate().Raw}))
	key := writeFile(t, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: must(x509.MarshalPKCS8PrivateKey(lender.TLS.Certificates[0].PrivateKey))}))
	fails(t, "--tls-key", "--addr", "127.0.0.1:0", "--data", t.TempDir(), "--tls-cert", cert)
	p := serve(t, "--tls-cert", cert, "--tls-key", key)

	request := must(http.NewRequestWithContext(t.Context(), "POST", "https://"+p.address+"/api/rooms", nil))
	request.Header.Set("Authorization", "Bearer "+p.hostKey())
	response, err := lender.Client().Do(request)
	must(0, err)
	defer response.Body.Close()
	var c class
	if must(0, json.NewDecoder(response.Body).Decode(&c)); !strings.HasPrefix(c.JoinURL, "https://") {
		t.Fatalf("the join link is %q", c.JoinURL)
	}
	trust := &tls.Config{RootCAs: x509.NewCertPool()}
	trust.RootCAs.AddCert(lender.Certificate())
	students := must(swarm.Start(t.Context(), swarm.Options{JoinURL: c.JoinURL, Students: 3, Points: 1, Pause: 1, TLS: trust}))
	eventually(t, "each has added a point", func() bool { return students.Status().Added == 3 })
	must(0, students.Stop())
}
