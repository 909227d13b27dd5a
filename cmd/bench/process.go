package main

import (
	"bufio"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"syscall"
	"time"

	"github.com/prometheus/procfs"
	"golang.org/x/sys/unix"
)

// process is a server, or a local cluster.
type process struct {
	*exec.Cmd
	addresses []string
	parts     []part
}

type part struct {
	name string
	pid  int
}

// launch returns once the server has printed its address. A cluster's six processes share the one core.
func launch(folder string, command func(folder string) []string) process {
	p := process{Cmd: exec.Command("taskset", append([]string{"-c", "0"}, command(folder)...)...)}
	p.Env, p.SysProcAttr = append(os.Environ(), "TMPDIR="+folder), &syscall.SysProcAttr{Pdeathsig: syscall.SIGTERM, Setpgid: true}
	isCluster := p.Args[3] == *cluster
	if isCluster {
		p.Dir = "../.." // where go finds nats-server
	}
	output := bufio.NewReader(must(p.StdoutPipe()))
	must(0, p.Start())
	line := must(output.ReadString('\n'))
	if !isCluster {
		p.addresses, p.parts = regexp.MustCompile(`127\.0\.0\.1:\d+`).FindAllString(line, 1), []part{{pid: p.Process.Pid}}
		return p
	}
	for ; !strings.Contains(line, "Ctrl-C"); line = must(output.ReadString('\n')) {
		var (
			each    part
			address string
		)
		if _, err := fmt.Sscanf(line, " %s %s process %d", &each.name, &address, &each.pid); err != nil {
			continue
		}
		if p.parts = append(p.parts, each); each.name == "node" {
			p.addresses = append(p.addresses, strings.TrimSuffix(address, ","))
		}
	}
	return p
}

// address stands in for a load balancer.
func (p process) address() string { return p.addresses[rand.N(len(p.addresses))] }

func (p process) kill() {
	_ = syscall.Kill(-p.Process.Pid, syscall.SIGKILL)
	_ = p.Wait()
}

type usage struct{ cpuSeconds, residentBytes float64 }

func (p process) usage() (parts []usage) {
	for _, each := range p.parts {
		// This names the clock of a process's processor time. What /proc gives counts only hundredths of a second.
		var spent unix.Timespec
		must(0, unix.ClockGettime(int32(^each.pid<<3|2), &spent))
		stat := must(must(procfs.NewProc(each.pid)).Stat())
		parts = append(parts, usage{time.Duration(spent.Nano()).Seconds(), float64(stat.ResidentMemory())})
	}
	return parts
}
