// Package fakediscord is a strict stand-in for Discord on loopback: the
// gateway and REST API on the bot's side, and people who type commands and
// press buttons on the other.
//
// Point the bot at [Server.URL] with [Token] and call [Server.AwaitReady].
// Make a guild, a channel and users, act with [Server.Command] and
// [Server.Click], and [Interaction.Wait] for each answer. At the end,
// [Server.Violations] should be empty. For places away from guilds, see
// [Server.Install], [Server.NewChat], [Server.BotDM] and [Server.NewGuildWithoutBot].
//
// Every method is safe for concurrent use and returns copies. Ids are decimal
// snowflakes. The rules come from Discord's documentation and have not been
// compared with the live service. Modals and Components V2 are refused.
package fakediscord

import (
	"fmt"
	"net"
	"net/http"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/jonboulle/clockwork"
)

// Token is the only bot token that the server accepts. It has the shape of a
// real one, and its first part is [AppID] in base64.
const Token = "MTAwMDAwMDAwMDAwMDAwMDAx" + ".StandI." + "not-a-secret-only-works-on-loopback-00"

// AppID is the id of the application and of its bot user.
const AppID = "100000000000000001"

const (
	snowflakeEpoch = 1420070400000
	maxViolations  = 1000
)

var botUser = User{ID: AppID, Username: "mancalabot", Name: "Mancala", Bot: true}

// Server is one imitation of Discord with one bot application.
type Server struct {
	clock   clockwork.Clock
	addr    string
	http    *http.Server
	workers sync.WaitGroup

	mu         sync.Mutex
	closed     bool
	lastID     uint64
	changed    signal
	violations []string

	users        map[string]User
	roles        map[string]Role
	guilds       map[string]*guild
	channels     map[string]*channel
	messages     map[string]*Message
	commands     map[string][]Command // by guild; global ones under ""
	guildLocales map[string]string    // by guild
	emoji        map[string]Emoji
	files        map[string][]byte

	installed  map[string]bool // by user, as are the next two
	botDMs     map[string]*channel
	refusesDMs map[string]DMRefusal

	interactions map[string]*Interaction // by token
	byAge        []*Interaction
	deliver      func([]byte)

	intercept func(Request) *Fault
	translate func(body []byte) []byte
	holds     map[string]hold
	second    window

	lenient, limitOldEdits bool

	portal  Portal
	gateway gateway
}

// New starts a server on a free loopback port. The clock dates snowflakes and
// messages and expires interactions; the server sets no timers on it.
func New(clock clockwork.Clock) (*Server, error) {
	ln, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fmt.Errorf("start the stand-in for Discord: %w", err)
	}
	s := &Server{
		clock:    clock,
		addr:     ln.Addr().String(),
		users:    map[string]User{AppID: botUser},
		roles:    map[string]Role{},
		guilds:   map[string]*guild{},
		channels: map[string]*channel{},
		messages: map[string]*Message{},
		commands: map[string][]Command{}, guildLocales: map[string]string{},
		emoji:        map[string]Emoji{},
		files:        map[string][]byte{},
		installed:    map[string]bool{},
		botDMs:       map[string]*channel{},
		refusesDMs:   map[string]DMRefusal{},
		interactions: map[string]*Interaction{},
		holds:        map[string]hold{},
		gateway:      newGateway(clock.Now()),
	}
	s.http = &http.Server{Handler: s.routes(), ReadHeaderTimeout: time.Minute}
	s.workers.Go(func() { _ = s.http.Serve(ln) })
	return s, nil
}

// URL is the server's origin, such as http://127.0.0.1:4321. The API lies
// under /api/v9 and /api/v10, and emoji images at /emojis/ID.png.
func (s *Server) URL() string { return "http://" + s.addr }

// Close drops every connection and stops listening.
func (s *Server) Close() {
	s.update(func() { s.closed = true })
	_ = s.http.Close()
	s.DropConnections()
	s.workers.Wait()
}

// Violations lists the bot's breaches of Discord's rules, oldest first, up to
// a thousand. Injected faults and refusals that the bot could not foresee (a
// deleted message, a missing permission, an expired token) are not breaches.
func (s *Server) Violations() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.violations)
}

func (s *Server) violate(format string, args ...any) {
	if len(s.violations) < maxViolations {
		s.violations = append(s.violations, fmt.Sprintf(format, args...))
	}
	s.changed.fire()
}

// update runs f under the lock and wakes those who wait for any change.
func (s *Server) update(f func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	f()
	s.changed.fire()
}

func (s *Server) newID() string {
	ms := max(s.clock.Now().UnixMilli()-snowflakeEpoch, 1<<22)
	s.lastID = max(s.lastID+1, uint64(ms)<<22)
	return strconv.FormatUint(s.lastID, 10)
}

// A pause is over once it has passed on either the server's clock or the
// wall's, because the bot may be waiting it out on either.
type pause struct{ clock, wall time.Time }

func (s *Server) pauseFor(d time.Duration) pause {
	return pause{s.clock.Now().Add(d), time.Now().Add(d)}
}

func (s *Server) left(p pause) time.Duration {
	return min(s.clock.Until(p.clock), time.Until(p.wall))
}
