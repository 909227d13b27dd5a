// Package localnats runs real NATS servers on loopback, for tests and for trying a cluster out.
// It needs the go command, and must be used from inside the module.
package localnats

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

var program = sync.OnceValues(func() (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Minute) // it may have to fetch and compile
	defer cancel()
	path, err := exec.CommandContext(ctx, "go", "tool", "-n", "nats-server").Output()
	return strings.TrimSpace(string(path)), err
})

// Ports come from below those that the system lends out, so none is taken while its server is down.
const firstPort, ports = 12_000, 20_000

var portsTried, portOffset = atomic.Int64{}, rand.Int64N(ports)

// FreeAddress returns a loopback address that nothing listens on.
func FreeAddress() string {
	for {
		address := fmt.Sprintf("127.0.0.1:%d", firstPort+(portOffset+portsTried.Add(1))%ports)
		if listener, err := net.Listen("tcp", address); err == nil && listener.Close() == nil {
			return address
		}
	}
}

// Server is one process.
type Server struct {
	Address string // for clients
	Monitor string // for NATS's own figures, over HTTP
	*exec.Cmd
	config string
}

// Cluster is servers that keep their files in one folder.
type Cluster []*Server

// Start returns once the servers have a leader. Each gets the extra lines in its configuration.
func Start(ctx context.Context, folder string, size int, extra string) (cluster Cluster, err error) {
	routes := make([]string, size)
	for k := range routes {
		routes[k] = FreeAddress()
	}
	for k, route := range routes {
		name, address := fmt.Sprint("nats-", k+1), FreeAddress()
		config := fmt.Sprintf("server_name: %s\nlisten: %q\njetstream { store_dir: %q, sync_interval: always }\n%s\n", name, address, filepath.Join(folder, name), extra)
		if size > 1 {
			config += fmt.Sprintf("cluster { name: chalknet, listen: %q, routes: [\"nats://%s\"] }\n", route, strings.Join(routes, `", "nats://`))
		}
		server, err := StartWith(filepath.Join(folder, name), config)
		if err != nil {
			cluster.Kill()
			return nil, err
		}
		server.Address = address
		cluster = append(cluster, server)
	}
	if err := cluster.AwaitHealth(ctx); err != nil {
		cluster.Kill()
		return nil, err
	}
	return cluster, nil
}

// StartWith starts one server, and keeps its configuration and log in files whose paths begin with stem.
func StartWith(stem, config string) (*Server, error) {
	server := &Server{Monitor: FreeAddress(), config: stem + ".conf"}
	if err := os.WriteFile(server.config, fmt.Appendf(nil, "%s\nhttp: %q\nlog_file: %q\n", config, server.Monitor, stem+".log"), 0o600); err != nil {
		return nil, err
	}
	return server, server.Start()
}

// Start starts a server, or starts it again on the same files.
func (s *Server) Start() error {
	path, err := program()
	if err != nil {
		return fmt.Errorf("cannot build nats-server: %w", err)
	}
	s.Cmd = exec.Command(path, "--config", s.config)
	s.Stderr = os.Stderr
	return s.Cmd.Start()
}

// Kill gives a server no warning.
func (s *Server) Kill() {
	_ = s.Process.Kill()
	_ = s.Wait()
}

// Kill kills every server.
func (c Cluster) Kill() {
	for _, server := range c {
		server.Kill()
	}
}

// URL lists the servers, for --nats.
func (c Cluster) URL() string {
	var urls []string
	for _, server := range c {
		urls = append(urls, "nats://"+server.Address)
	}
	return strings.Join(urls, ",")
}

// AwaitHealth returns once every server says that it is current.
func (c Cluster) AwaitHealth(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	for _, server := range c {
		for ticks := time.Tick(50 * time.Millisecond); !server.isHealthy(ctx); <-ticks {
			if ctx.Err() != nil {
				return fmt.Errorf("the NATS server at %s did not become healthy", server.Address)
			}
		}
	}
	return nil
}

func (s *Server) isHealthy(ctx context.Context) bool {
	request, _ := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+s.Monitor+"/healthz", nil) // the URL is sound
	request.Close = true
	response, err := http.DefaultClient.Do(request)
	return err == nil && response.Body.Close() == nil && response.StatusCode == http.StatusOK
}
