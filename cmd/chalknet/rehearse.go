package main

import (
	"context"
	"crypto/tls"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/chalknet/chalknet/cmd/internal/swarm"
)

const (
	maxStudents  = 20_000
	pointsEach   = 3
	thinkingTime = 2 * time.Second
	reportEvery  = 2 * time.Second
)

type rehearseCommand struct {
	JoinURL  string        `arg:"" name:"join-url" help:"The room's join link, as the console shows it."`
	Students int           `default:"30" help:"How many students join."`
	Points   int           `default:"3" help:"How many points each one adds."`
	For      time.Duration `default:"1h" help:"How long they stay, unless the class ends first."`
}

func (c *rehearseCommand) Run(ctx context.Context) error {
	if c.Students < 1 || c.Students > maxStudents {
		return fmt.Errorf("--students must be from 1 to %d, not %d", maxStudents, c.Students)
	}
	ctx, cancel := context.WithTimeout(ctx, c.For)
	defer cancel()
	class, err := swarm.Start(ctx, rehearsalOptions(c.JoinURL, c.Students, c.Points))
	if err != nil {
		return err
	}
	fmt.Printf("%d students have joined. Press Ctrl-C to send them away.\n", c.Students)

	var reported swarm.Status
	for ticks := time.Tick(reportEvery); ; {
		select {
		case <-class.Done():
			err := class.Stop()
			fmt.Println("They have left:", summarise(class.Status()))
			return err
		case <-ticks:
			if status := class.Status(); status != reported {
				fmt.Printf("%d connected: %s\n", status.Connected, summarise(status))
				reported = status
			}
		}
	}
}

// simulate is the console's rehearsal.
func simulate(ctx context.Context, joinURL string, students int) error {
	options := rehearsalOptions(joinURL, students, pointsEach)
	// They reach this very process by its local address, which its certificate does not name.
	options.TLS = &tls.Config{InsecureSkipVerify: true}
	class, err := swarm.Start(ctx, options)
	if err != nil {
		return err
	}
	<-class.Done()
	return class.Stop()
}

func rehearsalOptions(joinURL string, students, points int) swarm.Options {
	return swarm.Options{JoinURL: joinURL, Students: students, Points: points, Pause: thinkingTime, Seed: rand.Uint64()}
}

func summarise(status swarm.Status) string {
	reached := fmt.Sprintf("all at seq %d", status.HighestSeq)
	if status.LowestSeq != status.HighestSeq {
		reached = fmt.Sprintf("at seq %d to %d", status.LowestSeq, status.HighestSeq)
	}
	return fmt.Sprintf("%d points added, %d votes cast, %d things tried, %d refused, %s", status.Added, status.Votes, status.Tries, status.Refused, reached)
}
