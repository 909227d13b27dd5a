package server

import (
	"net/http"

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
	return promhttp.HandlerFor(registry, promhttp.HandlerOpts{})
}

func (m metrics) count(answer protocol.Answer) {
	outcome := "ok"
	if answer.Error != nil {
		outcome = string(answer.Error.Code)
	}
	m.commands.WithLabelValues(outcome).Inc()
}
