package main

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"net"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/chalknet/chalknet/cmd/internal/swarm"
)

// loopbackCertificate returns the files of a certificate that signs itself, for servers and clients alike.
func loopbackCertificate(t *testing.T) (cert, key string) {
	t.Helper()
	secret := must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader))
	template := &x509.Certificate{NotAfter: time.Now().Add(time.Hour), IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}, IsCA: true, BasicConstraintsValid: true}
	return writeFile(t, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: must(x509.CreateCertificate(rand.Reader, template, template, secret.Public(), secret))})),
		writeFile(t, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: must(x509.MarshalPKCS8PrivateKey(secret))}))
}

func TestAClassRunsOverTLSFromCertificateFiles(t *testing.T) {
	cert, key := loopbackCertificate(t)
	trust := &tls.Config{RootCAs: x509.NewCertPool()}
	trust.RootCAs.AppendCertsFromPEM(must(os.ReadFile(cert)))
	fails(t, "--tls-key", "--addr", "127.0.0.1:0", "--data", t.TempDir(), "--tls-cert", cert)
	p := serve(t, "--tls-cert", cert, "--tls-key", key)

	request := must(http.NewRequestWithContext(within(t, patience), "POST", "https://"+p.address+"/api/rooms", nil))
	request.Header.Set("Authorization", "Bearer "+p.hostKey())
	response, err := (&http.Client{Transport: &http.Transport{TLSClientConfig: trust}}).Do(request)
	must(0, err)
	defer response.Body.Close()
	var c class
	if must(0, json.NewDecoder(response.Body).Decode(&c)); !strings.HasPrefix(c.JoinURL, "https://") {
		t.Fatalf("the join link is %q", c.JoinURL)
	}
	students := must(swarm.Start(t.Context(), swarm.Options{JoinURL: c.JoinURL, Students: 3, Points: 1, Pause: 1, TLS: trust}))
	eventually(t, "each has added a point", func() bool { return students.Status().Added == 3 })
	must(0, students.Stop())
}
