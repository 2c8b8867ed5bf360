package fakediscord

import (
	"cmp"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// OptionType is Discord's number for a kind of command option.
type OptionType int

// The kinds of option that users can fill in here.
const (
	OptionSubcommand OptionType = 1
	OptionGroup      OptionType = 2
	OptionString     OptionType = 3
	OptionInteger    OptionType = 4
	OptionBoolean    OptionType = 5
	OptionUser       OptionType = 6
	OptionRole       OptionType = 8
)

// The types of command.
const (
	SlashCommand = 1
	UserCommand  = 2
	EntryPoint   = 4
)

// Command is a command as the bot registered it.
type Command struct {
	ID               string          `json:"id"`
	ApplicationID    string          `json:"application_id"`
	GuildID          string          `json:"guild_id,omitempty"`
	Type             int             `json:"type"`
	Name             string          `json:"name"`
	Description      string          `json:"description"`
	Names            Localizations   `json:"name_localizations,omitempty"`
	Descriptions     Localizations   `json:"description_localizations,omitempty"`
	Options          []CommandOption `json:"options,omitempty"`
	Permissions      json.Number     `json:"default_member_permissions,omitempty,string"`
	DMPermission     *bool           `json:"dm_permission,omitempty"`
	Contexts         []int           `json:"contexts,omitempty"`
	IntegrationTypes []int           `json:"integration_types,omitempty"`
}

// CommandOption is a subcommand, a group of them, or a value to fill in.
type CommandOption struct {
	Type         OptionType      `json:"type"`
	Name         string          `json:"name"`
	Description  string          `json:"description"`
	Descriptions Localizations   `json:"description_localizations,omitempty"`
	Required     bool            `json:"required,omitempty"`
	Autocomplete bool            `json:"autocomplete,omitempty"`
	Choices      []Choice        `json:"choices,omitempty"`
	Options      []CommandOption `json:"options,omitempty"`
	MinValue     *float64        `json:"min_value,omitempty"`
	MaxValue     *float64        `json:"max_value,omitempty"`
	MinLength    int             `json:"min_length,omitempty"`
	MaxLength    int             `json:"max_length,omitempty"`
}

// Choice is a value offered for an option. Value is text even where the JSON
// holds a number, so it can be passed to [Opt].
type Choice struct {
	Name    string
	Names   Localizations
	Value   string
	numeric bool
}

type wireChoice struct {
	Name  string          `json:"name"`
	Names Localizations   `json:"name_localizations,omitempty"`
	Value json.RawMessage `json:"value"`
}

// MarshalJSON writes the choice as Discord does.
func (c Choice) MarshalJSON() ([]byte, error) {
	if c.numeric {
		return json.Marshal(wireChoice{c.Name, c.Names, json.RawMessage(c.Value)})
	}
	return json.Marshal(wireChoice{c.Name, c.Names, encode(c.Value)})
}

// UnmarshalJSON reads a choice whose value is a string or a number.
func (c *Choice) UnmarshalJSON(data []byte) error {
	var w wireChoice
	if err := json.Unmarshal(data, &w); err != nil {
		return err
	}
	if err := json.Unmarshal(w.Value, (*scalar)(&c.Value)); err != nil {
		return err
	}
	c.Name, c.Names, c.numeric = w.Name, w.Names, w.Value[0] != '"' && c.Value != ""
	return nil
}

// Commands returns the global commands, followed by those of the given guilds. The caller must not change them.
func (s *Server) Commands(guilds ...Guild) []Command {
	s.mu.Lock()
	defer s.mu.Unlock()
	list := append([]Command{}, s.commands[""]...)
	for _, g := range guilds {
		list = append(list, s.commands[g.ID]...)
	}
	return list
}

func (s *Server) getCommands(c *call) (any, *refusal) {
	guildID := c.http.PathValue("guild")
	if s.outOf(guildID) {
		return nil, missingAccess
	}
	return append([]Command{}, s.commands[guildID]...), nil
}

func (s *Server) putCommands(c *call) (any, *refusal) {
	guildID := c.http.PathValue("guild")
	if s.outOf(guildID) {
		return nil, missingAccess
	}
	var list []Command
	if r := c.decode(&list); r != nil {
		return nil, r
	}
	var p problems
	p.require(list != nil, "the body is not a list")
	seen := map[int]map[string]bool{SlashCommand: {}, UserCommand: {}, EntryPoint: {}}
	for i := range list {
		cmd := &list[i]
		cmd.ID, cmd.ApplicationID, cmd.GuildID, cmd.Type = s.newID(), AppID, guildID, cmp.Or(cmd.Type, SlashCommand)
		if guildID == "" && len(cmd.IntegrationTypes) == 0 {
			cmd.IntegrationTypes = s.portal.installs()
		}
		p.command(*cmd, seen[cmd.Type])
		p.placement(*cmd, s.portal.installs())
		if old, ok := find(s.commands[guildID], func(old Command) bool { return old.Name == cmd.Name && old.Type == cmd.Type }); ok {
			cmd.ID = old.ID
		}
	}
	p.count("slash commands", len(seen[SlashCommand]), 0, 100)
	p.count("user commands", len(seen[UserCommand]), 0, 15)
	if r := p.refusal(); r != nil {
		return nil, r
	}
	if guildID == "" && s.portal.Activities && len(seen[EntryPoint]) == 0 {
		return nil, entryPointOmitted
	}
	s.commands[guildID] = list
	if len(list) == 0 {
		delete(s.commands, guildID)
	}
	return list, nil
}

var commandName = regexp.MustCompile(`^[-_'\p{L}\p{N}\p{Devanagari}\p{Thai}]{1,32}$`)

func (p *problems) command(c Command, seen map[string]bool) {
	switch c.Type {
	case SlashCommand:
		size := p.named(c.Name, c.Description, c.Descriptions, seen) + p.options(c.Options, 0)
		p.count(c.Name+" characters", size, 0, 8000)
	case EntryPoint:
		p.named(c.Name, c.Description, c.Descriptions, seen)
	case UserCommand:
		p.localized("a user command's name", c.Name, c.Names, 32)
		p.require(c.Description == "" && len(c.Options) == 0, "%s: a user command has no description or options", c.Name)
		p.require(!seen[c.Name], "%q is repeated", c.Name)
		seen[c.Name] = true
	default:
		p.require(false, "%s is neither a slash command nor a user command", c.Name)
	}
}

// named, like options and choices, returns the characters that count toward a
// command's limit.
func (p *problems) named(name, description string, translations Localizations, seen map[string]bool) int {
	p.require(commandName.MatchString(name) && name == strings.ToLower(name), "%q is not a valid name", name)
	p.require(!seen[name], "%q is repeated", name)
	seen[name] = true
	return utf8.RuneCountInString(name) + p.localized(name+" description", description, translations, 100)
}

func (o CommandOption) nests() bool { return o.Type == OptionSubcommand || o.Type == OptionGroup }

func (p *problems) options(list []CommandOption, parent OptionType) (size int) {
	p.count("options", len(list), 0, 25)
	seen := map[string]bool{}
	for i, o := range list {
		p.count(o.Name+" type", int(o.Type), 1, 11)
		p.require(o.nests() == list[0].nests(), "%s: subcommands and plain options are mixed", o.Name)
		p.require(parent != OptionGroup || o.Type == OptionSubcommand, "%s: a group holds only subcommands", o.Name)
		p.require(parent != OptionSubcommand || !o.nests(), "%s is nested too deep", o.Name)
		p.require(o.nests() || len(o.Options) == 0, "%s cannot have options", o.Name)
		p.require(!o.nests() || !o.Required, "%s cannot be required", o.Name)
		p.require(i == 0 || !o.Required || list[i-1].Required, "%s is required but follows an optional one", o.Name)
		p.require(!o.Autocomplete || len(o.Choices) == 0, "%s has both choices and autocomplete", o.Name)
		offers := o.Autocomplete || len(o.Choices) > 0
		p.require(!offers || o.Type == OptionString || o.Type == OptionInteger, "%s cannot offer choices", o.Name)
		size += p.named(o.Name, o.Description, o.Descriptions, seen) + p.choices(o.Choices, o.Type) + p.options(o.Options, o.Type)
	}
	return size
}

func (p *problems) choices(list []Choice, kind OptionType) (size int) {
	p.count("choices", len(list), 0, 25)
	for _, c := range list {
		p.length("choice value", c.Value, 1, 100)
		_, err := strconv.Atoi(c.Value)
		p.require(kind == OptionInteger && err == nil || kind == OptionString && !c.numeric, "choice %q has the wrong type", c.Name)
		size += p.localized("choice name", c.Name, c.Names, 100) + utf8.RuneCountInString(c.Value)
	}
	return size
}

var commandMention = regexp.MustCompile(`</([\w-]+) ([\w-]+):(\d+)>`)

// checkCommandMentions reports a tappable command that Discord's apps would not find.
func (s *Server) checkCommandMentions(text string) {
	for _, mention := range commandMention.FindAllStringSubmatch(text, -1) {
		named := func(c Command) bool {
			return c.Name == mention[1] && c.ID == mention[3] && slices.ContainsFunc(c.Options, func(o CommandOption) bool { return o.Name == mention[2] })
		}
		if !slices.ContainsFunc(slices.Concat(slices.Collect(maps.Values(s.commands))...), named) {
			s.violate("%s is no registered command", mention[0])
		}
	}
}
