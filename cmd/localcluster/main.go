// Localcluster runs three NATS servers, three Chalknet nodes and a load balancer on
// loopback, to try a cluster out. It keeps nothing when it stops.
package main

import (
	"bufio"
	"cmp"
	"context"
	"crypto/rand"
	"flag"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"os/signal"
	"syscall"

	"github.com/chalknet/chalknet/cmd/internal/balancer"
	"github.com/chalknet/chalknet/room/jetstream/localnats"
)

const size = 3

var (
	binary  = flag.String("binary", ".tools/chalknet", "the program to run")
	address = flag.String("addr", "127.0.0.1:8080", "the load balancer's address")
	hostKey = flag.String("host-key", "", "by default, a random one")
)

func main() {
	flag.Parse()
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "localcluster:", err)
		os.Exit(1)
	}
}

func run() error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	listener, err := net.Listen("tcp", *address)
	if err != nil {
		return err
	}
	folder, err := os.MkdirTemp("", "chalknet-cluster-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	servers, err := localnats.Start(ctx, folder, size, "")
	if err != nil {
		return err
	}
	defer servers.Kill()

	home, key := "http://"+listener.Addr().String(), cmp.Or(*hostKey, rand.Text())
	report := fmt.Appendf(nil, "%s/#key=%s\n\nOpen that link to teach. Kill any of these processes, and watch the class go on:\n\n", home, url.QueryEscape(key))
	var nodes []string
	for _, server := range servers {
		nodes = append(nodes, localnats.FreeAddress())
		node := exec.Command(*binary, "--addr", nodes[len(nodes)-1], "--public-url", home, "--nats", servers.URL(), "--trusted-proxy", "127.0.0.1")
		node.Env, node.Stderr = append(os.Environ(), "CHALKNET_HOST_KEY="+key), os.Stderr
		if err := start(node); err != nil {
			return err
		}
		defer func() { _, _ = node.Process.Kill(), node.Wait() }()
		report = fmt.Appendf(report, "  node %s, process %d\n  NATS %s, process %d, figures at %s\n", nodes[len(nodes)-1], node.Process.Pid, server.Address, server.Process.Pid, server.Monitor)
	}
	fmt.Printf("%s\nPress Ctrl-C to stop.\n", report)
	go func() { _ = http.Serve(listener, balancer.New(nodes)) }()
	<-ctx.Done()
	return nil
}

// start returns once the node has said that it is listening.
func start(node *exec.Cmd) error {
	output, err := node.StdoutPipe()
	if err == nil {
		err = node.Start()
	}
	if err == nil && !bufio.NewScanner(output).Scan() {
		err = fmt.Errorf("a node did not start: %w", node.Wait())
	}
	return err
}
