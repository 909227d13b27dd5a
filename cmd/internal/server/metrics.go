package server

import (
	"context"
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/chalknet/chalknet/room/protocol"
)

type metrics struct {
	screens  *prometheus.GaugeVec
	commands *prometheus.CounterVec
}

func (s *Server) startMetrics() http.Handler {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	add := promauto.With(registry)
	s.metrics = metrics{
		screens:  add.NewGaugeVec(prometheus.GaugeOpts{Name: "chalknet_screens", Help: "Connected screens."}, []string{"transport"}),
		commands: add.NewCounterVec(prometheus.CounterOpts{Name: "chalknet_commands_total", Help: "Commands answered, by ok or the refusal's code."}, []string{"outcome"}),
	}
	add.NewGaugeFunc(prometheus.GaugeOpts{Name: "chalknet_rooms_loaded", Help: "Rooms that run in this process."}, func() float64 { return float64(len(s.Rooms.Running())) })
	add.NewGaugeFunc(prometheus.GaugeOpts{Name: "chalknet_forks", Help: "Forks that are open in this process."}, func() float64 { return float64(s.Rooms.Forks()) })
	add.NewGaugeFunc(prometheus.GaugeOpts{Name: "chalknet_students_lagging", Help: "Students whose screens are over 2 s behind."}, func() (total float64) {
		for _, r := range s.Rooms.Running() {
			lagging, _ := r.Lagging(s.closing) // a room that has just stopped has nobody
			total += float64(lagging)
		}
		return total
	})
	registry.MustRegister(scoreMetrics{s})
	return promhttp.HandlerFor(registry, promhttp.HandlerOpts{})
}

func (m metrics) count(answer protocol.Answer) {
	outcome := "ok"
	if answer.Error != nil {
		outcome = string(answer.Error.Code)
	}
	m.commands.WithLabelValues(outcome).Inc()
}

var (
	scoresOutstanding = prometheus.NewDesc("chalknet_scores_outstanding", "Scores that an LMS lacks, on all nodes together, by waiting or refused.", []string{"state"}, nil)
	scorePosts        = prometheus.NewDesc("chalknet_score_posts_total", "Scores that this process has posted to an LMS, by accepted, refused or failed.", []string{"outcome"}, nil)
)

// scoreMetrics is a collector of its own, so that it can leave out what it reads from the store while that is down.
type scoreMetrics struct{ server *Server }

func (scoreMetrics) Describe(descriptions chan<- *prometheus.Desc) {
	descriptions <- scoresOutstanding
	descriptions <- scorePosts
}

func (m scoreMetrics) Collect(values chan<- prometheus.Metric) {
	accepted, refused, failed := m.server.scores.Tries()
	for outcome, count := range map[string]int64{"accepted": accepted, "refused": refused, "failed": failed} {
		values <- prometheus.MustNewConstMetric(scorePosts, prometheus.CounterValue, float64(count), outcome)
	}
	brief, cancel := context.WithTimeout(m.server.closing, time.Second)
	defer cancel()
	if waiting, refused, err := m.server.scores.Outstanding(brief); err == nil {
		values <- prometheus.MustNewConstMetric(scoresOutstanding, prometheus.GaugeValue, float64(waiting), "waiting")
		values <- prometheus.MustNewConstMetric(scoresOutstanding, prometheus.GaugeValue, float64(refused), "refused")
	}
}
