package fakediscord

import (
	"context"
	"fmt"
)

// A signal wakes its waiters, and costs nothing while it has none. The
// server's lock guards it.
type signal struct {
	version uint64
	next    chan struct{}
}

func (g *signal) fire() {
	g.version++
	if g.next != nil {
		close(g.next)
		g.next = nil
	}
}

func (s *Server) await(ctx context.Context, g *signal, done func() bool) error {
	for {
		s.mu.Lock()
		if g.next == nil {
			g.next = make(chan struct{})
		}
		next := g.next
		s.mu.Unlock()
		if done() {
			return nil
		}
		select {
		case <-next:
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}

// Await returns once done is true. It asks at once and after every request,
// gateway event or change to the world. done may read from the server.
func (s *Server) Await(ctx context.Context, done func() bool) error {
	return s.await(ctx, &s.changed, done)
}

// AwaitChannel is Await for crowds: it asks again only when a message in the
// channel changes or an interaction there is acknowledged.
func (s *Server) AwaitChannel(ctx context.Context, c Channel, done func() bool) error {
	s.mu.Lock()
	ch := s.channels[c.ID]
	s.mu.Unlock()
	if ch == nil {
		return fmt.Errorf("no channel %q", c.ID)
	}
	return s.await(ctx, &ch.changed, done)
}

// AwaitChange serves long polls. It returns the server's version as soon as
// that differs from seen, or seen when ctx ends. Start from 0.
func (s *Server) AwaitChange(ctx context.Context, seen uint64) uint64 {
	version := seen
	_ = s.Await(ctx, func() bool {
		s.mu.Lock()
		defer s.mu.Unlock()
		version = s.changed.version
		return version != seen
	})
	return version
}

// AwaitReady returns once commands are registered and every shard is logged
// in. Commands outlive the bot and a dead connection takes a moment to notice,
// so to be sure of a restart, also await a rise in [Stats].Identifies.
func (s *Server) AwaitReady(ctx context.Context) error {
	return s.Await(ctx, func() bool {
		s.mu.Lock()
		defer s.mu.Unlock()
		return len(s.commands) > 0 && s.gateway.online()
	})
}
