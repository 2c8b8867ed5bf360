package fakediscord

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"time"
)

const (
	intentGuilds      = 1
	privilegedIntents = 1<<1 | 1<<8 | 1<<15

	dailyLogins = 1000
	identifyGap = 5 * time.Second
	maxReplay   = 10_000
)

type gateway struct {
	limits   Limits
	resetAt  time.Time
	buckets  map[int]pause
	sockets  map[*socket]bool
	sessions map[string]*session
	stats    Stats

	refusing, twice bool
}

func newGateway(now time.Time) gateway {
	return gateway{
		limits:   Limits{Shards: 1, MaxConcurrency: 1, Remaining: dailyLogins},
		resetAt:  now.Add(24 * time.Hour),
		buckets:  map[int]pause{},
		sockets:  map[*socket]bool{},
		sessions: map[string]*session{},
	}
}

type session struct {
	id            string
	shard, shards int
	intents       int
	seq           int
	log           []frame // the latest events, ending at seq
	socket        *socket // nil while disconnected
}

func (n *session) serves(guildID string) bool {
	id, _ := strconv.Atoi(guildID) // A DM has none, and goes to shard 0.
	return (id>>22)%n.shards == n.shard
}

func (n *session) emit(event string, data json.RawMessage) {
	n.seq++
	f := frame{Op: opDispatch, Seq: n.seq, Type: event, Data: data}
	n.log = append(n.log, f)
	n.log = n.log[max(0, len(n.log)-maxReplay):]
	if n.socket != nil {
		n.socket.send(f)
	}
}

func (g *gateway) end(n *session) {
	delete(g.sessions, n.id)
	if n.socket != nil {
		n.socket.detach()
	}
}

func (g *gateway) online() bool {
	up := map[int]bool{}
	for _, n := range g.sessions {
		if n.socket != nil {
			up[n.shard] = true
			if len(up) == n.shards {
				return true
			}
		}
	}
	return false
}

// dispatch sends an event to the sessions that want it, and counts the copies.
func (s *Server) dispatch(guildID string, intent int, event string, data json.RawMessage) (sent int) {
	if event == "INTERACTION_CREATE" && s.portal.EndpointURL != "" {
		return 0
	}
	for _, n := range s.gateway.sessions {
		if !n.serves(guildID) || n.intents&intent != intent {
			continue
		}
		n.emit(event, data)
		sent++
		if s.gateway.twice {
			n.emit(event, data)
			sent++
		}
	}
	return sent
}

func (s *Server) gatewayURL() string { return "ws://" + s.addr + "/ws" }

type gatewayInfo struct {
	URL    string `json:"url"`
	Shards int    `json:"shards,omitempty"`
	Limit  struct {
		Total          int   `json:"total"`
		Remaining      int   `json:"remaining"`
		ResetAfter     int64 `json:"reset_after"`
		MaxConcurrency int   `json:"max_concurrency"`
	} `json:"session_start_limit,omitzero"`
}

func (s *Server) getGateway(*call) (any, *refusal) { return gatewayInfo{URL: s.gatewayURL()}, nil }

func (s *Server) getGatewayBot(*call) (any, *refusal) {
	s.renewLogins()
	g := &s.gateway
	info := gatewayInfo{URL: s.gatewayURL(), Shards: g.limits.Shards}
	info.Limit.Total, info.Limit.Remaining = dailyLogins, g.limits.Remaining
	info.Limit.ResetAfter = (s.clock.Until(g.resetAt) + time.Millisecond - 1).Milliseconds()
	info.Limit.MaxConcurrency = g.limits.MaxConcurrency
	return info, nil
}

func (s *Server) renewLogins() {
	if g, now := &s.gateway, s.clock.Now(); !now.Before(g.resetAt) {
		g.limits.Remaining, g.resetAt = dailyLogins, now.Add(24*time.Hour)
	}
}

func (s *Server) greet(k *socket) {
	g := &s.gateway
	g.sockets[k] = true
	g.stats.Connections++
	k.send(frame{Op: opHello, Data: encode(struct {
		Interval int64 `json:"heartbeat_interval"`
	}{41250})})
}

// A login is the body of an identify or a resume.
type login struct {
	Token     string  `json:"token"`
	Intents   *int    `json:"intents"`
	Shard     *[2]int `json:"shard"`
	SessionID string  `json:"session_id"`
	Seq       int     `json:"seq"`
}

func (s *Server) expel(k *socket, code int, why string) {
	s.violate("gateway: %s", why)
	k.close(code)
}

func (s *Server) receive(k *socket, data []byte) {
	var f frame
	switch err := json.Unmarshal(data, &f); {
	case k.closing || k.silent:
	case k.flooded():
		s.expel(k, 4008, "sent over 120 payloads in a minute")
	case err != nil || len(data) > 4096:
		s.expel(k, 4002, "a payload is not JSON or is over 4096 bytes")
	case f.Op == opHeartbeat:
		s.gateway.stats.Heartbeats++
		k.send(frame{Op: opHeartbeatAck})
	case f.Op == opIdentify || f.Op == opResume:
		s.logIn(k, f)
	case f.Op != opPresence:
		s.expel(k, 4001, "unknown opcode "+strconv.Itoa(f.Op))
	}
}

func (s *Server) logIn(k *socket, f frame) {
	var l login
	switch err := json.Unmarshal(f.Data, &l); {
	case err != nil:
		s.expel(k, 4002, "malformed login: "+err.Error())
	case k.session != nil:
		s.expel(k, 4005, "logged in twice on one connection")
	case strings.TrimPrefix(l.Token, "Bot ") != Token:
		k.close(4004)
	case f.Op == opResume:
		s.resume(k, l)
	default:
		s.identify(k, l)
	}
}

func (s *Server) identify(k *socket, l login) {
	s.renewLogins()
	g := &s.gateway
	g.stats.Identifies++
	shard := *cmp.Or(l.Shard, &[2]int{0, 1})
	bucket := shard[0] % g.limits.MaxConcurrency
	switch {
	case l.Intents == nil || *l.Intents < 0:
		s.expel(k, 4013, "identified without valid intents")
	case *l.Intents&privilegedIntents != 0:
		s.expel(k, 4014, "asked for privileged intents")
	case shard[0] < 0 || shard[0] >= shard[1]:
		s.expel(k, 4010, "identified with an invalid shard")
	case shard[1] < g.limits.Shards:
		s.expel(k, 4011, "identified with too few shards")
	case g.limits.Remaining <= 0:
		s.expel(k, 4004, "identified with no logins left, which resets the token")
	case s.left(g.buckets[bucket]) > 0:
		s.violate("gateway: shard %d identified within 5 s of the last identify in its bucket", shard[0])
		k.send(frame{Op: opInvalidSession, Data: encode(false)})
	default:
		g.limits.Remaining--
		g.buckets[bucket] = s.pauseFor(identifyGap - inFlight)
		s.open(k, &session{id: s.newID(), shard: shard[0], shards: shard[1], intents: *l.Intents, socket: k})
	}
}

func (s *Server) open(k *socket, n *session) {
	g := &s.gateway
	for _, old := range g.sessions {
		if old.socket == nil && (old.shard == n.shard || old.shards != n.shards) {
			g.end(old)
		}
	}
	g.sessions[n.id], k.session = n, n
	guilds := []guild{}
	for id, member := range s.guilds {
		if !member.removed && n.serves(id) {
			guilds = append(guilds, guild{ID: id, Unavailable: true})
		}
	}
	slices.SortFunc(guilds, func(a, b guild) int { return compareIDs(a.ID, b.ID) })
	n.emit("READY", encode(struct {
		Version     int         `json:"v"`
		User        User        `json:"user"`
		Guilds      []guild     `json:"guilds"`
		SessionID   string      `json:"session_id"`
		ResumeURL   string      `json:"resume_gateway_url"`
		Shard       [2]int      `json:"shard"`
		Application application `json:"application"`
	}{10, botUser, guilds, n.id, s.gatewayURL(), [2]int{n.shard, n.shards}, s.application()}))
	for _, listed := range guilds {
		if full := s.guilds[listed.ID]; n.intents&intentGuilds != 0 && !full.Unavailable {
			n.emit("GUILD_CREATE", encode(full))
		}
	}
}

func (s *Server) resume(k *socket, l login) {
	g := &s.gateway
	n := g.sessions[l.SessionID]
	switch {
	case n == nil || n.seq-l.Seq > len(n.log):
		g.stats.FailedResumes++
		k.send(frame{Op: opInvalidSession, Data: encode(false)})
	case l.Seq > n.seq:
		g.end(n)
		s.expel(k, 4007, "resumed from an event that was never sent")
	default:
		if n.socket != nil {
			n.socket.close(4000)
		}
		g.stats.Resumes++
		n.socket, k.session = k, n
		for _, f := range n.log[len(n.log)-(n.seq-l.Seq):] {
			k.send(f)
		}
		n.emit("RESUMED", encode(struct{}{}))
	}
}
