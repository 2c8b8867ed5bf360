package commands

import (
	"cmp"
	"context"
	"strconv"

	"github.com/bwmarrin/discordgo"

	"mancalabot/commands/internal/graph"
	"mancalabot/commands/internal/view"
	"mancalabot/internal/emoji"
	"mancalabot/internal/selfcheck"
	"mancalabot/internal/words"
	"mancalabot/mancala"
	"mancalabot/mancala/engine"
)

var checkCommand = subcommand{
	action:      action{name: "check", kind: Private},
	description: "command.check",
	handle:      (*Handlers).check,
}

// trials is what the bot needs to try out a channel: a message to post, an edit of it, and the way to word the results.
type trials struct {
	Post, Edit Message
	OwnEmoji   bool // Edit holds the bot's own emoji
	Report     func(selfcheck.Results) Message
}

func (h *Handlers) check(ctx context.Context, req request) (Reply, error) {
	picture, err := graph.Advantage(engine.Report{Scores: make([]engine.Score, 2)})
	if err != nil {
		return Reply{}, err
	}
	start, err := mancala.Start(mancala.Classic, mancala.DefaultPits, mancala.DefaultSeeds)
	_, ownEmoji := h.emoji.Board(start, nil)
	shared := h.shared(ctx, req, words.English)
	testing := shared.Text("check.testing")
	first := view.Text(req.reader.Text("check.testing"))
	first.Files = []view.File{{Name: "check.png", Data: picture, Description: first.Content}}
	forbidden := cmp.Or(h.whyShutOut(ctx, req), req.reader.Text("check.cure_permission"))
	return Reply{Kind: Private, Message: first, Check: &trials{
		Post: view.Text(testing), Edit: view.Text(view.Lines(testing, shared.Draw(start, nil))), OwnEmoji: ownEmoji,
		Report: func(results selfcheck.Results) Message {
			return view.Painted(req.reader, func(l view.Look) Message {
				msg := view.Embedded(h.checkReport(l, results, forbidden))
				msg.Content = view.Lines(l.Text("check.sample"), l.Draw(start, nil))
				return msg
			})
		},
	}}, err
}

// checkReport says how each trial went, with the cure for each failure. forbidden is the cure for a lack of access.
func (h *Handlers) checkReport(l view.Look, r selfcheck.Results, forbidden string) *discordgo.MessageEmbed {
	e := view.Embed(l.Text("check.title"))
	for _, row := range []struct {
		trial          selfcheck.Trial
		what, filtered words.Key
	}{
		{r.Post, "check.post", "check.cure_automod"},
		{r.Edit, "check.edit", "check.cure_automod"},
		{r.Emoji, "check.emoji", "check.cure_emoji"},
		{r.Picture, "check.picture", "check.cure_picture"},
		{r.Delete, "check.delete", "check.cure_automod"},
	} {
		mark, verdict, cure, code := "❌", words.Key("check.failed"), "", ""
		switch row.trial.Outcome {
		case selfcheck.Worked:
			mark, verdict = "✅", "check.worked"
		case selfcheck.NotTried:
			mark, verdict = "➖", "check.not_tried"
		case selfcheck.Forbidden:
			cure = forbidden
		case selfcheck.Filtered:
			cure = l.Text(row.filtered)
		case selfcheck.Failed:
			cure = l.Text("check.cure_outage")
		}
		if row.trial.Status != 0 {
			code = view.Small(l.Say("check.code", words.Args{Number: row.trial.Status, Text: strconv.Itoa(row.trial.Code)}))
		}
		e.Description = view.Lines(e.Description, view.Dotted(mark+" "+l.Text(row.what), l.Text(verdict)), cure, code)
	}
	view.AddField(e, l.Text("check.about"),
		l.Say("check.version", words.Args{Text: "`" + h.Install.Version + "`"}), h.emojiUploaded(l), h.lastSnapshot(l),
		l.Say("check.delay", words.Args{Number: int(r.Delay.Milliseconds())}))
	e.Footer = &discordgo.MessageEmbedFooter{Text: l.Text("check.no_secrets")}
	return e
}

func (h *Handlers) emojiUploaded(l view.Look) string {
	var args words.Args
	for _, e := range emoji.All() {
		args.Total++
		if h.emoji.Has(e.Name()) {
			args.Number++
		}
	}
	if args.Number < args.Total {
		return view.Lines(l.Say("check.uploaded", args), view.Small(l.Text("check.uploading")))
	}
	return l.Say("check.uploaded", args)
}

func (h *Handlers) lastSnapshot(l view.Look) string {
	switch last := h.Install.LastSnapshot; {
	case last == nil:
		return l.Text("check.no_snapshots")
	case last().IsZero():
		return l.Text("check.no_snapshot_yet")
	default:
		return l.Say("check.snapshot", words.Args{Time: view.Relative(last())})
	}
}

// whyShutOut says what to do if the bot cannot reach the channel whatever its permissions are, and is otherwise empty.
// That happens in a server that has added only the commands, and in a private thread that the bot is not in.
func (h *Handlers) whyShutOut(ctx context.Context, req request) string {
	if req.Place.Away() || h.Install.ShutOut == nil {
		return ""
	}
	switch server, err := h.referee.Servers.Get(ctx, req.Guild); {
	case err != nil:
	case !server.Joined && h.Install.ShutOut(ctx, req.Channel):
		return req.reader.Say("help.not_member", words.Args{Link: view.Link(h.Install.InviteLink)})
	case req.privateThread && h.Install.ShutOut(ctx, req.Channel):
		return req.reader.Text("help.private_thread")
	}
	return ""
}
