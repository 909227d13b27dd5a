package main

import (
	"context"
	"fmt"
	"net/url"

	"github.com/chalknet/chalknet/cmd/internal/server"
)

type serveCommand struct {
	Addr    string `env:"CHALKNET_ADDR" default:":8080" help:"The address to listen on."`
	Data    string `env:"CHALKNET_DATA" placeholder:"DIR" help:"Where rooms are kept. By default, chalknet in your user data folder."`
	HostKey string `env:"CHALKNET_HOST_KEY" placeholder:"KEY" help:"The secret that lets someone start rooms. By default, one made on first start."`
	webFlags
}

func (c *serveCommand) Run(ctx context.Context) error {
	p, err := c.listen(ctx, c.Addr)
	if err != nil {
		return err
	}
	folder, err := openDataFolder(c.Data)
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
	if err := p.assemble(ctx, folder.databasePath(), hostKey); err != nil {
		return err
	}
	c.announce(p, hostKey, folder)
	return p.serve(ctx, p.handler)
}

// announce shows the host key only to a terminal, since anything else may be a log.
func (c *serveCommand) announce(p *program, hostKey string, folder *dataFolder) {
	fmt.Printf("Chalknet is listening on %s and keeps its rooms in %s\n", server.LocalURL(p.bound), folder.path)
	switch {
	case atTerminal():
		link := p.home + "#key=" + url.QueryEscape(hostKey)
		fmt.Printf("\nOpen this link to teach. It holds the host key, so keep it to yourself:\n\n    %s\n\nPress Ctrl-C to stop.\n", link)
		c.openBrowser(link)
	case c.HostKey == "":
		fmt.Printf("To teach, open %s and enter the host key from the file %s\n", p.home, folder.hostKeyPath())
	default:
		fmt.Printf("To teach, open %s and enter the host key that you set.\n", p.home)
	}
}
