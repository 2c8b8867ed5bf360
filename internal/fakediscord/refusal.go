package fakediscord

import (
	"fmt"
	"time"
)

// A refusal is one of Discord's error responses.
type refusal struct {
	Code       int     `json:"code"`
	Message    string  `json:"message"`
	RetryAfter float64 `json:"retry_after,omitempty"`
	Global     bool    `json:"global,omitempty"`

	status int
	html   bool
	breach string // what the bot did wrong, if it is to blame
}

var (
	unauthorized        = &refusal{status: 401, Message: "401: Unauthorized"}
	unknownChannel      = &refusal{status: 404, Code: 10003, Message: "Unknown Channel"}
	unknownMessage      = &refusal{status: 404, Code: 10008, Message: "Unknown Message"}
	unknownEmoji        = &refusal{status: 404, Code: 10014, Message: "Unknown Emoji"}
	unknownWebhook      = &refusal{status: 404, Code: 10015, Message: "Unknown Webhook"}
	unknownInteraction  = &refusal{status: 404, Code: 10062, Message: "Unknown interaction"}
	alreadyAcknowledged = &refusal{status: 400, Code: 40060, Message: "Interaction has already been acknowledged."}
	missingAccess       = &refusal{status: 403, Code: 50001, Message: "Missing Access"}
	dmsClosed           = &refusal{status: 403, Code: int(DMsClosed), Message: "Cannot send messages to this user"}
	noMutualGuilds      = &refusal{status: 403, Code: int(NoMutualGuilds), Message: "Cannot send messages to this user due to having no mutual guilds"}
	missingPermissions  = &refusal{status: 403, Code: 50013, Message: "Missing Permissions"}
	expiredToken        = &refusal{status: 401, Code: 50027, Message: "Invalid Webhook Token"}
	invalidBody         = &refusal{status: 400, Code: 50035, Message: "Invalid Form Body"}
	threadArchived      = &refusal{status: 400, Code: 50083, Message: "Thread is archived"}
	entryPointOmitted   = &refusal{status: 400, Code: 50240, Message: "You cannot remove this app's Entry Point command in a bulk update operation."}
	noHistory           = &refusal{status: 403, Code: 160002, Message: "Cannot reply without permission to read message history"}
	threadLocked        = &refusal{status: 403, Code: 160005, Message: "Thread is locked"}
	tooManyEdits        = &refusal{status: 429, Code: 30046, RetryAfter: 5, Message: "Maximum number of edits to messages older than 1 hour reached."}

	unknownRoute     = &refusal{status: 404, Message: "404: Not Found", breach: "no such route"}
	tooManyEmoji     = &refusal{status: 400, Code: 30008, Message: "Maximum number of emojis reached (2000)", breach: "over 2000 emoji"}
	tooLarge         = &refusal{status: 413, Code: 40005, Message: "Request entity too large", breach: "the upload is too large"}
	emptyMessage     = &refusal{status: 400, Code: 50006, Message: "Cannot send an empty message", breach: "the message is empty"}
	tooManyFollowUps = &refusal{status: 400, Code: 40094, Message: "This interaction has hit the maximum number of follow up messages", breach: "over 5 follow-ups by user install alone"}
	invalidJSON      = &refusal{status: 400, Code: 50109, Message: "The request body contains invalid JSON.", breach: "invalid JSON"}
)

func (r refusal) blame(format string, args ...any) *refusal {
	r.breach = fmt.Sprintf(format, args...)
	return &r
}

func invalid(format string, args ...any) *refusal { return invalidBody.blame(format, args...) }

func rateLimited(wait time.Duration, global bool) *refusal {
	return &refusal{status: 429, Message: "You are being rate limited.", RetryAfter: wait.Seconds(), Global: global}
}

// Refusals lists every way in which Discord, or the network in front of it, can refuse a blameless bot's message.
func Refusals() []Fault {
	faults := []Fault{{Status: 403, HTML: true}, {Status: 403, Code: 40333}, {Status: 500}, {Status: 503, HTML: true}}
	for _, r := range []*refusal{
		unknownChannel, unknownMessage, unknownWebhook, unknownInteraction, missingAccess, missingPermissions, expiredToken,
		invalidBody, threadArchived, threadLocked, blockedByAutoMod, harmfulLink, uploadsLimited,
		unauthorized, unknownEmoji, alreadyAcknowledged, noHistory,
	} {
		faults = append(faults, Fault{Status: r.status, Code: r.Code})
	}
	return append(faults, Fault{Status: 429, RetryAfter: time.Millisecond}, Fault{Status: 429, Code: tooManyEdits.Code, RetryAfter: time.Millisecond})
}
