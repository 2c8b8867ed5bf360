package fakediscord

import (
	"strconv"
	"time"
)

// Permissions is a set of Discord's permission bits.
type Permissions uint64

// The permissions that the server knows.
const (
	ManageServer          Permissions = 1 << 5
	ViewChannel           Permissions = 1 << 10
	SendMessages          Permissions = 1 << 11
	EmbedLinks            Permissions = 1 << 14
	AttachFiles           Permissions = 1 << 15
	ReadMessageHistory    Permissions = 1 << 16
	mentionEveryone       Permissions = 1 << 17
	useExternalEmojis     Permissions = 1 << 18
	SendMessagesInThreads Permissions = 1 << 38
	UseExternalApps       Permissions = 1 << 50

	// DefaultPermissions is what the bot and ordinary members start with.
	DefaultPermissions = ViewChannel | SendMessages | EmbedLinks | AttachFiles | ReadMessageHistory | SendMessagesInThreads | UseExternalApps
)

func (p Permissions) has(q Permissions) bool { return p&q == q }

// User is a member of every guild, unless they have left.
type User struct {
	ID       string `json:"id"`
	Username string `json:"username"`
	Name     string `json:"global_name"`
	Bot      bool   `json:"bot,omitempty"`
	// Nick, Permissions and Locale are read from the copy that acts, so a caller may
	// change them between actions.
	Nick        string      `json:"-"`
	Permissions Permissions `json:"-"`
	Locale      string      `json:"-"` // of their app, if not "en-US"
	// Left makes an option that names them resolve to a user and no member.
	Left bool `json:"-"`
	// TimedOutUntil is when a moderator's timeout of them ends.
	TimedOutUntil time.Time `json:"-"`
}

// Role is a role in a guild. That of @everyone has the guild's own id.
type Role struct {
	ID          string `json:"id"`
	Name        string `json:"name"`
	Mentionable bool   `json:"mentionable"`
}

// NewRole makes a role. A mention notifies it only if it is mentionable, or the bot may Mention Everyone.
func (s *Server) NewRole(name string, mentionable bool) (r Role) {
	s.update(func() {
		r = Role{s.newID(), name, mentionable}
		s.roles[r.ID] = r
	})
	return r
}

// Guild is a Discord server.
type Guild struct{ ID string }

// ChannelType is Discord's number for a kind of channel.
type ChannelType int

// The kinds of channel.
const (
	Text          ChannelType = 0
	DM            ChannelType = 1
	GroupDM       ChannelType = 3
	Thread        ChannelType = 11
	PrivateThread ChannelType = 12
)

// Channel is a place for messages.
type Channel struct {
	ID       string      `json:"id"`
	Type     ChannelType `json:"type"`
	GuildID  string      `json:"guild_id,omitempty"`
	ParentID string      `json:"parent_id,omitempty"`
}

type guild struct {
	ID           string `json:"id"`
	Name         string `json:"name,omitempty"`
	Unavailable  bool   `json:"unavailable,omitempty"`
	removed      bool   // the bot is not a member
	joined       bool   // it is or was one
	commandsOnly bool   // it has added the application's commands without the bot
	filter       filter
}

type channel struct {
	Channel
	context                   int
	people                    []string // of a DM or a group DM
	permissions               Permissions
	deleted, archived, locked bool
	excludesBot               bool       // a private thread that the bot has not been added to
	messages                  []*Message // in order of id
	nonces                    map[scalar]*Message
	changed                   signal
}

// NewUser makes an ordinary member with the given display name.
func (s *Server) NewUser(name string) User {
	return s.addUser(User{Name: name, Permissions: DefaultPermissions})
}

// NewAdmin makes a member who has Manage Server.
func (s *Server) NewAdmin(name string) User {
	return s.addUser(User{Name: name, Permissions: DefaultPermissions | ManageServer})
}

// NewBot makes a member that is some other bot.
func (s *Server) NewBot(name string) User {
	return s.addUser(User{Name: name, Bot: true, Permissions: DefaultPermissions})
}

// UpdateUser makes u what options that name them resolve to.
func (s *Server) UpdateUser(u User) { s.update(func() { s.users[u.ID] = u }) }

// BotUser is the bot under test.
func (s *Server) BotUser() User { return botUser }

func (s *Server) addUser(u User) User {
	s.update(func() {
		u.ID, u.Username = s.newID(), "user"+strconv.Itoa(len(s.users))
		s.users[u.ID] = u
	})
	return u
}

// NewGuild makes a guild and adds the bot to it. Successive guilds fall on
// successive shards.
func (s *Server) NewGuild() Guild {
	g := s.NewGuildWithoutBot()
	s.RestoreGuild(g)
	return g
}

// NewGuildWithoutBot makes a guild where only those who [Server.Install] the
// application have its commands. [Server.RestoreGuild] adds the bot.
func (s *Server) NewGuildWithoutBot() Guild {
	var g Guild
	s.update(func() {
		// Guilds are dated in 2016, so that the clock has no say in their shard.
		g.ID = strconv.FormatInt((40_000_000_000+int64(len(s.guilds)))<<22, 10)
		s.roles[g.ID] = Role{ID: g.ID, Name: "@everyone"}
		s.guilds[g.ID] = &guild{ID: g.ID, Name: "Guild " + strconv.Itoa(len(s.guilds)+1), removed: true}
	})
	return g
}

// NewGuildWithCommandsOnly makes a guild that has added the application by a link with no bot scope. Its members
// have the commands, and the bot is no member.
func (s *Server) NewGuildWithCommandsOnly() Guild {
	g := s.NewGuildWithoutBot()
	s.update(func() { s.guilds[g.ID].commandsOnly = true })
	return g
}

// RemoveGuild kicks the bot out of g.
func (s *Server) RemoveGuild(g Guild) {
	s.update(func() {
		s.guilds[g.ID].removed = true
		s.dispatch(g.ID, intentGuilds, "GUILD_DELETE", encode(guild{ID: g.ID}))
	})
}

// MakeUnavailable puts g in an outage, with the bot still a member.
func (s *Server) MakeUnavailable(g Guild) {
	s.update(func() {
		s.guilds[g.ID].Unavailable = true
		s.dispatch(g.ID, intentGuilds, "GUILD_DELETE", encode(guild{ID: g.ID, Unavailable: true}))
	})
}

// RestoreGuild adds the bot to g, and undoes MakeUnavailable.
func (s *Server) RestoreGuild(g Guild) {
	s.update(func() {
		back := s.guilds[g.ID]
		back.removed, back.Unavailable, back.joined = false, false, true
		s.dispatch(g.ID, intentGuilds, "GUILD_CREATE", encode(back))
	})
}

// NewChannel makes a text channel.
func (s *Server) NewChannel(g Guild) Channel { return s.addChannel(Channel{GuildID: g.ID}) }

// NewThread makes a public thread. It does not inherit permissions.
func (s *Server) NewThread(parent Channel) Channel {
	return s.addChannel(Channel{Type: Thread, GuildID: parent.GuildID, ParentID: parent.ID})
}

// NewPrivateThread makes a thread in which commands reach the bot, but no channel route works until [Server.MentionBot].
func (s *Server) NewPrivateThread(parent Channel) Channel {
	c := s.addChannel(Channel{Type: PrivateThread, GuildID: parent.GuildID, ParentID: parent.ID})
	s.update(func() { s.channels[c.ID].excludesBot = true })
	return c
}

// MentionBot adds the bot to a private thread.
func (s *Server) MentionBot(c Channel) { s.update(func() { s.channels[c.ID].excludesBot = false }) }

func (s *Server) addChannel(c Channel) Channel {
	s.update(func() { c = s.openChannel(c, contextGuild).Channel })
	return c
}

func (s *Server) openChannel(c Channel, context int, people ...string) *channel {
	c.ID = s.newID()
	s.channels[c.ID] = &channel{Channel: c, context: context, people: people, permissions: DefaultPermissions, nonces: map[scalar]*Message{}}
	return s.channels[c.ID]
}

// DeleteChannel removes c and its messages.
func (s *Server) DeleteChannel(c Channel) {
	s.update(func() {
		ch := s.channels[c.ID]
		for len(ch.messages) > 0 {
			s.remove(ch.messages[len(ch.messages)-1])
		}
		ch.deleted = true
	})
}

// DeleteMessage removes a message, as a moderator would.
func (s *Server) DeleteMessage(id string) {
	s.update(func() {
		if m := s.messages[id]; m != nil {
			s.remove(m)
		}
	})
}

// ArchiveThread makes c refuse edits (50083) until a new message reopens it.
func (s *Server) ArchiveThread(c Channel) { s.setThread(c, true, false) }

// LockThread archives c and makes it refuse new messages too (160005).
func (s *Server) LockThread(c Channel) { s.setThread(c, true, true) }

func (s *Server) setThread(c Channel, archived, locked bool) {
	s.update(func() { s.channels[c.ID].archived, s.channels[c.ID].locked = archived, locked })
}

// SetCommunityLanguage sets the guild_locale of a server's interactions.
func (s *Server) SetCommunityLanguage(g Guild, locale string) {
	s.update(func() { s.guildLocales[g.ID] = locale })
}

// SetPermissions sets what the bot may do in c by the channel routes (50001,
// 50013). Interactions report it as app_permissions; replies need none of it.
func (s *Server) SetPermissions(c Channel, p Permissions) {
	s.update(func() { s.channels[c.ID].permissions = p })
}

// LimitOldEdits makes every PATCH of a message over an hour old fail with 429
// and code 30046. Callback 7 stays exempt.
func (s *Server) LimitOldEdits(on bool) { s.update(func() { s.limitOldEdits = on }) }

// SkipClientChecks lets users run commands whatever their contexts and default
// permissions say, and send values outside an option's range or choices, as a
// guild's overrides or an outdated client would.
func (s *Server) SkipClientChecks(on bool) { s.update(func() { s.lenient = on }) }
