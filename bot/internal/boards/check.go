package boards

import (
	"context"
	"errors"

	"mancalabot/bot/internal/rest"
	"mancalabot/commands"
	"mancalabot/internal/selfcheck"
)

// check answers /mancala-admin check. It tries each call with none of the usual fallbacks, which would hide a failure,
// and then turns the private reply into the report. The picture is tried in that reply, as a review's is.
func (s *Service) check(ctx context.Context, req *Request, reply commands.Reply) error {
	var results selfcheck.Results
	began := s.Clock.Now()
	_, err := req.send(ctx, commands.Private, s.wire(reply.Message))
	results.Picture, results.Delay = trial(err), s.Clock.Since(began)
	if err != nil {
		if _, err := req.send(ctx, commands.Private, s.wire(reply.Check.Post)); err != nil {
			return err
		}
	}
	posted, err := s.Channels.Post(ctx, req.channel, "check "+req.ix.ID, s.wire(reply.Check.Post))
	results.Post = trial(err)
	if err == nil {
		edited, err := s.Channels.Edit(ctx, req.channel, posted.ID, s.wire(reply.Check.Edit))
		results.Edit = trial(err)
		if edited.LostEmoji {
			results.Emoji.Outcome = selfcheck.Filtered
		} else if err == nil && reply.Check.OwnEmoji {
			results.Emoji.Outcome = selfcheck.Worked
		}
		results.Delete = trial(s.Channels.Delete(ctx, req.channel, posted.ID))
	}
	return s.editReply(ctx, req, reply.Check.Report(results))
}

func trial(err error) selfcheck.Trial {
	t := selfcheck.Trial{Outcome: selfcheck.Failed}
	switch {
	case err == nil:
		t.Outcome = selfcheck.Worked
	case errors.Is(err, rest.ErrForbidden):
		t.Outcome = selfcheck.Forbidden
	case isAny(err, rest.ErrRejected, rest.ErrFiltered):
		t.Outcome = selfcheck.Filtered
	}
	if refusal, ok := errors.AsType[*rest.Error](err); ok {
		t.Status, t.Code = refusal.Status, refusal.Code
	}
	return t
}
