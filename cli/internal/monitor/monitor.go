// Package monitor owns what a host watches: /healthz and /metrics.
package monitor

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"mancalabot/persistence"
)

// healthTime bounds a health check.
const healthTime = 2 * time.Second

// Monitor counts what one bot does. No figure names a user or a server.
type Monitor struct {
	registry       *prometheus.Registry
	interactions   *prometheus.CounterVec
	replies        prometheus.Histogram
	commits        prometheus.Histogram
	commitFailures prometheus.Counter
	snapshot       prometheus.Gauge

	required []func() error
	fault    atomic.Pointer[error]
}

// New returns a monitor with nothing counted.
func New() *Monitor {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	add := promauto.With(registry)
	seconds := []float64{.001, .005, .025, .1, .25, .5, 1, 2, 3, 10}
	return &Monitor{
		registry: registry,
		interactions: add.NewCounterVec(prometheus.CounterOpts{
			Name: "mancala_interactions_total", Help: "Commands and button presses, by what became of them.",
		}, []string{"request", "outcome"}),
		replies: add.NewHistogram(prometheus.HistogramOpts{
			Name: "mancala_reply_seconds", Help: "Time from an interaction's arrival until its reply was delivered.", Buckets: seconds,
		}),
		commits: add.NewHistogram(prometheus.HistogramOpts{
			Name: "mancala_commit_seconds", Help: "Time to make a change durable, with any wait.", Buckets: seconds,
		}),
		commitFailures: add.NewCounter(prometheus.CounterOpts{
			Name: "mancala_commit_failures_total", Help: "Changes that the database could not make.",
		}),
		snapshot: add.NewGauge(prometheus.GaugeOpts{
			Name: "mancala_snapshot_timestamp_seconds", Help: "When the newest snapshot was taken, or 0.",
		}),
	}
}

// Answered counts an interaction.
func (m *Monitor) Answered(request, outcome string, took time.Duration) {
	m.interactions.WithLabelValues(request, outcome).Inc()
	m.replies.Observe(took.Seconds())
}

// SnapshotTaken notes the time of the newest snapshot.
func (m *Monitor) SnapshotTaken(at time.Time) { m.snapshot.Set(float64(at.Unix())) }

// Watch returns a store whose commits are counted.
func (m *Monitor) Watch(store persistence.Store) persistence.Store { return watched{store, m} }

type watched struct {
	persistence.Store
	monitor *Monitor
}

func (w watched) Commit(ctx context.Context, change persistence.Change) error {
	defer prometheus.NewTimer(w.monitor.commits).ObserveDuration()
	err := w.Store.Commit(ctx, change)
	if err != nil && !errors.Is(err, persistence.ErrConflict) && !errors.Is(err, persistence.ErrChannelTaken) && !errors.As(err, new(persistence.SeatTakenError)) {
		w.monitor.commitFailures.Inc()
	}
	return err
}

// Require has /healthz fail whenever check does, with its words. It must be called before Handle.
func (m *Monitor) Require(check func() error) { m.required = append(m.required, check) }

// SetFault has /healthz fail with the words of err, until it is set to nil.
func (m *Monitor) SetFault(err error) { m.fault.Store(&err) }

// Handle adds the routes to mux. Health returns why the bot cannot take moves, in words fit for anyone to read.
func (m *Monitor) Handle(mux *http.ServeMux, health func(context.Context) error) {
	check := func(ctx context.Context) error {
		if fault := m.fault.Load(); fault != nil && *fault != nil {
			return *fault
		}
		for _, required := range m.required {
			if err := required(); err != nil {
				return err
			}
		}
		ctx, cancel := context.WithTimeout(ctx, healthTime)
		defer cancel()
		return health(ctx)
	}
	promauto.With(m.registry).NewGaugeFunc(prometheus.GaugeOpts{Name: "mancala_healthy", Help: "1 if /healthz passes."}, func() float64 {
		if check(context.Background()) != nil {
			return 0
		}
		return 1
	})
	mux.Handle("GET /metrics", promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{}))
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, r *http.Request) {
		if err := check(r.Context()); err != nil {
			http.Error(w, err.Error(), http.StatusServiceUnavailable)
			return
		}
		fmt.Fprintln(w, "ok")
	})
}
