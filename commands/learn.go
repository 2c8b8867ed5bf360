package commands

import (
	"context"

	"github.com/bwmarrin/discordgo"

	"mancalabot/commands/internal/view"
	"mancalabot/internal/match"
	"mancalabot/internal/puzzle"
	"mancalabot/internal/words"
	"mancalabot/mancala"
	"mancalabot/mancala/engine"
)

var lessonRulesOption = rulesChoice("option.learn_rules")

var learnCommand = subcommand{
	action:      action{name: "learn", kind: Private},
	description: "command.learn",
	options:     []*option{lessonRulesOption},
	handle: func(h *Handlers, ctx context.Context, req request) (Reply, error) {
		server, err := h.referee.Servers.Get(ctx, req.Guild)
		if err != nil {
			return Reply{}, err
		}
		return learnButton{req.rules(lessonRulesOption, server.Rules)}.press(ctx, h, req)
	},
	buttons: []button{learnButton{}, lessonButton{}, firstGameButton{}},
}

// learnButton opens a rule set's first lesson in a new message.
type learnButton struct{ Rules mancala.Rules }

func (learnButton) action() action { return action{name: "learn", kind: Private} }

func (b learnButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	reply, err := lessonButton{Rules: b.Rules}.press(ctx, h, req)
	reply.Kind = Private
	return reply, err
}

func learnLink(l view.Look, rules mancala.Rules) discordgo.Button {
	return styled(discordgo.PrimaryButton, l.Text("button.learn"), learnButton{rules})
}

// lessonButton shows a lesson, counted from 0, after a pit has been sown in it. With pit 0 it asks.
type lessonButton struct {
	Rules      mancala.Rules
	Index, Pit int
}

func (lessonButton) action() action { return action{name: "lesson", kind: Update} }

func (b lessonButton) press(_ context.Context, _ *Handlers, req request) (Reply, error) {
	return b.show(req.ownStyle())
}

func (b lessonButton) show(l view.Look) (Reply, error) {
	lessons := words.Lessons(b.Rules)
	b.Index = min(b.Index, len(lessons)-1)
	lesson := lessons[b.Index]
	p, err := mancala.Parse(b.Rules, lesson.Position)
	if err != nil {
		return Reply{}, err
	}
	frame := view.Exercise{Title: l.Say("lesson.title", words.Args{Rules: l.Title(b.Rules), Number: b.Index + 1, Total: len(lessons)})}
	line, move, err := mancala.NewGame(p).Play(b.Pit)
	if chosen := err == nil; !chosen {
		return exercise(l, func(l view.Look) Message {
			rows := answerButtons(p, l, func(pit int) button { return lessonButton{b.Rules, b.Index, pit} })
			return Message{Content: frame.Ask("", line, words.Sentences(l.Ask(lesson), l.Task(lesson)), l), Rows: rows}
		}), nil
	}
	v := puzzle.Verdict{Right: lesson.Goal(move), Line: line}
	news, onward := l.Done(lesson), styled(discordgo.SuccessButton, l.Text("button.next"), lessonButton{b.Rules, b.Index + 1, 0})
	switch {
	case !v.Right:
		news, onward = view.Lines(l.Text("lesson.wrong"), l.Task(lesson)), styled(discordgo.PrimaryButton, l.Text("button.try_again"), lessonButton{b.Rules, b.Index, 0})
	case b.Index == len(lessons)-1:
		news, onward = view.Lines(news, l.Text("lesson.finished")), styled(discordgo.SuccessButton, l.Text("button.play"), firstGameButton{b.Rules})
	}
	return exercise(l, func(l view.Look) Message {
		return Message{Content: frame.Taught(news, v, l), Rows: []buttonRow{row(onward)}}
	}), nil
}

// firstGameButton starts a game against the weakest level, with the learner to move.
type firstGameButton struct{ Rules mancala.Rules }

func (firstGameButton) action() action { return action{name: "first-game", kind: Public} }

func (b firstGameButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	start, err := match.Usual(b.Rules).Position()
	if err != nil {
		return Reply{}, err
	}
	m, err := h.referee.Challenges.Create(ctx, req.Act, match.Terms{Opponent: match.Computer, Level: engine.MinLevel, Start: start})
	return h.show(ctx, Public, req, m, err)
}
