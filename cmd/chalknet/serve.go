package main

import (
	"cmp"
	"context"
	"crypto/tls"
	"fmt"
	"net/netip"
)

type serveCommand struct {
	Addr string `env:"CHALKNET_ADDR" default:":8080" help:"The address to listen on."`
	dataFlag
	HostKey string `env:"CHALKNET_HOST_KEY" placeholder:"KEY" help:"The secret that lets someone start rooms. By default, one made on first start."`
	webFlags
	TLSCert      string   `name:"tls-cert" env:"CHALKNET_TLS_CERT" placeholder:"FILE" help:"A certificate chain in PEM, to serve HTTPS."`
	TLSKey       string   `name:"tls-key" env:"CHALKNET_TLS_KEY" placeholder:"FILE" help:"Its private key."`
	TrustedProxy []string `env:"CHALKNET_TRUSTED_PROXY" placeholder:"ADDR" help:"The addresses or ranges of proxies whose X-Forwarded-For is believed."`
	oidcFlags
	natsFlags
}

func (c *serveCommand) Run(ctx context.Context) error {
	secure, tlsErr := c.tlsConfig()
	signOn, signOnErr := c.signOnConfig()
	proxies, err := c.proxies()
	if err := cmp.Or(tlsErr, signOnErr, err, checkHostKey(c.HostKey)); err != nil {
		return err
	}
	p, err := c.listen(ctx, c.Addr, secure)
	if err != nil {
		return err
	}
	if p.proxies, p.signOn = proxies, signOn; c.NATS != "" {
		return c.serveAsNode(ctx, p)
	}
	folder, err := c.openFolder()
	if err != nil {
		p.close()
		return err
	}
	defer folder.Close()
	defer p.close()
	hostKey, err := folder.hostKey(c.HostKey)
	if err != nil {
		return err
	}
	if err := p.assembleOn(ctx, folder.databasePath(), hostKey); err != nil {
		return err
	}
	c.announce(p, folder)
	return p.serve(ctx, p.handler)
}

func (c *serveCommand) tlsConfig() (*tls.Config, error) {
	if c.TLSCert == "" && c.TLSKey == "" {
		return nil, nil
	}
	pair, err := tls.LoadX509KeyPair(c.TLSCert, c.TLSKey)
	if err != nil {
		return nil, fmt.Errorf("--tls-cert and --tls-key must name a certificate and its key: %w", err)
	}
	return &tls.Config{Certificates: []tls.Certificate{pair}, NextProtos: []string{"h2", "http/1.1"}}, nil
}

func (c *serveCommand) proxies() (ranges []netip.Prefix, _ error) {
	for _, given := range c.TrustedProxy {
		prefix, err := netip.ParsePrefix(given)
		if address, plainErr := netip.ParseAddr(given); plainErr == nil {
			prefix = netip.PrefixFrom(address, address.BitLen())
		} else if err != nil {
			return nil, fmt.Errorf("--trusted-proxy must look like 127.0.0.1 or 10.0.0.0/8, not %q", given)
		}
		ranges = append(ranges, prefix)
	}
	return ranges, nil
}

// announce shows a link only to a terminal, since anything else may be a log.
func (c *serveCommand) announce(p *program, folder *dataFolder) {
	fmt.Printf("Chalknet is listening on %s and keeps its rooms in %s\n", p.localURL(), folder.path)
	whichKey := "that you set."
	if c.HostKey == "" {
		whichKey = "from the file " + folder.hostKeyPath()
	}
	fmt.Printf("To teach, open %s and enter the host key %s\n", p.home, whichKey)
	if !atTerminal() {
		return
	}
	linkWith := func(ticket string) string { return p.home + "#ticket=" + ticket }
	lead := "Or open this link, which needs no key and works once. Keep it to yourself:"
	p.handler.OfferTickets(func(ticket string) {
		message := fmt.Sprintf("\n%s\n\n    %s\n\nPress Ctrl-C to stop.\n", lead, linkWith(ticket))
		lead = "That link has been used. Here is one for next time:"
		fmt.Print(message)
	})
	if c.opensBrowser() {
		c.openBrowser(linkWith(p.handler.NewTicket()))
	}
}
