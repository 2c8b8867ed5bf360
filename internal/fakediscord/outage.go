package fakediscord

import (
	"cmp"
	"encoding/json"
	"time"
)

// Limits is what /gateway/bot reports and identifies are held to.
type Limits struct {
	Shards         int           // 0 means 1
	MaxConcurrency int           // 0 means 1
	Remaining      int           // logins left; 0 means none
	ResetAfter     time.Duration // until there are 1000 again; 0 means a day
}

// SetLimits replaces the initial limits: one shard and 1000 logins.
func (s *Server) SetLimits(l Limits) {
	l.Shards, l.MaxConcurrency = max(l.Shards, 1), max(l.MaxConcurrency, 1)
	s.update(func() {
		s.gateway.limits = l
		s.gateway.resetAt = s.clock.Now().Add(cmp.Or(l.ResetAfter, 24*time.Hour))
	})
}

// ForgetIdentifies lifts the 5 s wait between identifies once, so that a bot
// can be restarted at once.
func (s *Server) ForgetIdentifies() { s.update(func() { clear(s.gateway.buckets) }) }

// Stats counts what has happened on the gateway.
type Stats struct {
	Connections   int // accepted so far
	Refused       int // turned away so far
	Identifies    int // with the right token, granted or not
	Resumes       int // granted
	FailedResumes int // answered with op 9
	Heartbeats    int
	Online        int // sessions connected now
}

// Stats returns the gateway's counts.
func (s *Server) Stats() Stats {
	s.mu.Lock()
	defer s.mu.Unlock()
	stats := s.gateway.stats
	for _, n := range s.gateway.sessions {
		if n.socket != nil {
			stats.Online++
		}
	}
	return stats
}

func (s *Server) eachSocket(f func(*socket)) {
	s.update(func() {
		for k := range s.gateway.sockets {
			f(k)
		}
	})
}

// DropConnections cuts every gateway connection without a close frame. The
// sessions stay resumable and keep the events that they miss.
func (s *Server) DropConnections() {
	s.eachSocket(func(k *socket) {
		k.abandon()
		_ = k.ws.Close()
	})
}

// SilenceConnections has every gateway connection lose all that is sent either
// way, with no close, as when a router forgets it. New connections work.
func (s *Server) SilenceConnections() { s.eachSocket(func(k *socket) { k.silent = true }) }

// Dispatch sends g's shard an event with any name and any JSON as its data.
func (s *Server) Dispatch(g Guild, event, data string) {
	s.update(func() { s.dispatch(g.ID, intentGuilds, event, json.RawMessage(data)) })
}

// CloseConnections closes every gateway connection with code. Codes after
// which Discord allows no resume end the sessions too.
func (s *Server) CloseConnections(code int) {
	s.eachSocket(func(k *socket) {
		if k.session != nil && (code == 4004 || code == 4007 || code >= 4009) {
			s.gateway.end(k.session)
		}
		k.close(code)
	})
}

// RequestReconnect sends op 7 on every connection.
func (s *Server) RequestReconnect() {
	s.eachSocket(func(k *socket) { k.send(frame{Op: opReconnect}) })
}

// InvalidateSessions sends op 9 on every connection, and ends the sessions
// unless they are to be resumable.
func (s *Server) InvalidateSessions(resumable bool) {
	s.eachSocket(func(k *socket) {
		if k.session != nil && !resumable {
			s.gateway.end(k.session)
		}
		k.detach()
		k.send(frame{Op: opInvalidSession, Data: encode(resumable)})
	})
}

// RefuseConnections answers new gateway connections with 503 while on.
func (s *Server) RefuseConnections(on bool) { s.update(func() { s.gateway.refusing = on }) }

// DeliverTwice sends every gateway event twice while on.
func (s *Server) DeliverTwice(on bool) { s.update(func() { s.gateway.twice = on }) }
