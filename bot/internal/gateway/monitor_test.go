package gateway

import (
	"errors"
	"testing"
	"time"

	"github.com/gorilla/websocket"
)

func (b *bot) askAlive(t *testing.T) <-chan error {
	b.clock.Advance(time.Minute)
	answer := make(chan error, 1)
	go func() { answer <- b.monitor.AliveSince(t.Context(), 0, b.clock.Now()) }()
	return answer
}

func TestAnIdleLinkIsAskedAndABusyOneIsNot(t *testing.T) {
	t.Parallel()
	s, b := scripted(t, quick)
	p := s.identifies().ready()
	answer := b.askAlive(t)
	p.expect(`{"op":1,"d":1}`).send(ack)
	want(t, answer, nil)

	b.clock.Advance(time.Minute)
	p.send(interaction(2, "a"))
	want(t, b.interactions, "a")
	if err := b.monitor.AliveSince(t.Context(), 0, b.clock.Now()); err != nil { // nobody would answer a heartbeat
		t.Error(err)
	}
}

func TestASilentLinkIsGivenUpAndDatedFromItsLastFrame(t *testing.T) {
	t.Parallel()
	hasty := quick
	hasty.probe = 50 * time.Millisecond
	s, b := scripted(t, hasty)
	p := s.identifies().ready().send(ack, interaction(2, "a"))
	want(t, b.interactions, "a")
	heard := b.clock.Now()
	if err := next(t, b.askAlive(t)); !errors.Is(err, errLinkDown) {
		t.Errorf("got %v", err)
	}
	want(t, b.silences, heard)
	p.closedWith(websocket.CloseAbnormalClosure)
	s.resumes(2)
}
