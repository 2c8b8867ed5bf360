package bot

import (
	"context"
	"fmt"
	"sync"
	"time"

	"mancalabot/bot/internal/gateway"
	"mancalabot/internal/match"
)

const (
	// membershipRetry is the wait before trying again to store that the bot joined or left a server.
	membershipRetry = 10 * time.Second
	// listEvery is how often a bot without a gateway asks which servers it is in.
	listEvery = time.Hour
)

// memberships is a queue of reports that the bot joined or left servers. It keeps them in order, and lets the
// gateway go on reading while they are stored.
type memberships struct {
	mu    sync.Mutex
	queue []gateway.Membership
	wake  chan struct{}
}

func (ms *memberships) add(news gateway.Membership) {
	ms.mu.Lock()
	defer ms.mu.Unlock()
	ms.queue = append(ms.queue, news)
	signal(ms.wake)
}

// take waits until something has been added, and then empties the queue and returns it. It returns nil if ctx ends
// first.
func (ms *memberships) take(ctx context.Context) (queue []gateway.Membership) {
	select {
	case <-ctx.Done():
		return nil
	case <-ms.wake:
	}
	ms.mu.Lock()
	defer ms.mu.Unlock()
	queue, ms.queue = ms.queue, nil
	return queue
}

// heardOfServers queues a report from the gateway to be stored. The servers in a complete list are also queued to
// be checked for leftover commands.
func (b *bot) heardOfServers(news gateway.Membership) {
	b.memberships.add(news)
	if news.Covers != nil {
		b.unswept.add(news)
	}
}

// trackServers stores which servers the bot is in, until ctx ends. The referee needs this to delete the data of
// servers that have removed the bot.
func (b *bot) trackServers(ctx context.Context) {
	for ctx.Err() == nil {
		for _, news := range b.memberships.take(ctx) {
			for err := b.noteMembership(ctx, news); err != nil; err = b.noteMembership(ctx, news) {
				if b.sleep(ctx, membershipRetry) != nil {
					return
				}
			}
		}
	}
}

func (b *bot) noteMembership(ctx context.Context, news gateway.Membership) error {
	member := map[match.GuildID]bool{}
	if news.Covers != nil { // a complete list: a server missing from it removed the bot while the bot was offline
		joined, err := b.Referee.Servers.Joined(ctx)
		if err != nil {
			return err
		}
		for _, guild := range joined {
			if news.Covers(uint64(guild)) {
				member[guild] = false
			}
		}
	}
	for _, id := range news.Guilds {
		var guild match.GuildID
		if guild.Set(id) == nil {
			member[guild] = !news.Removed
		}
	}
	return b.setMembers(ctx, member)
}

func (b *bot) setMembers(ctx context.Context, member map[match.GuildID]bool) error {
	for guild, is := range member {
		if err := b.Referee.Servers.SetMember(ctx, guild, is); err != nil {
			return err
		}
	}
	return nil
}

// pollServers regularly asks Discord which servers the bot is in. It does so only when interactions come over
// HTTP, since otherwise the gateway reports this.
func (b *bot) pollServers(ctx context.Context) {
	for b.PublicKey != nil && b.persist(ctx, "list the bot's servers", b.listServers) {
		if b.sleep(ctx, listEvery) != nil {
			return
		}
	}
}

// listServers updates the stored list of the bot's servers to match Discord's. It reads the stored list first. In
// the other order, a server that added the bot between the two reads, and was stored by another replica, would
// seem to have removed it.
func (b *bot) listServers(ctx context.Context) error {
	joined, err := b.Referee.Servers.Joined(ctx)
	if err != nil {
		return err
	}
	ids, err := b.rest.Guilds(ctx)
	if err != nil {
		return err
	}
	b.unswept.add(gateway.Membership{Guilds: ids})
	member := make(map[match.GuildID]bool, len(ids))
	for _, id := range ids {
		var guild match.GuildID
		if err := guild.Set(id); err != nil {
			return fmt.Errorf("a server in Discord's list: %w", err)
		}
		member[guild] = true
	}
	for _, guild := range joined {
		if member[guild] {
			delete(member, guild) // nothing to record
		} else {
			member[guild] = false
		}
	}
	return b.setMembers(ctx, member)
}
