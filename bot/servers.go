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
	// membershipRetry is the pause after the database has refused news of a server.
	membershipRetry = 10 * time.Second
	// listEvery is how often a bot without a gateway asks which servers it is in.
	listEvery = time.Hour
)

// memberships queues the gateway's news of servers, which must be stored in order but may not hold it up.
type memberships struct {
	mu    sync.Mutex
	queue []gateway.Membership
	wake  chan struct{}
}

func (ms *memberships) add(news gateway.Membership) {
	ms.mu.Lock()
	defer ms.mu.Unlock()
	ms.queue = append(ms.queue, news)
	select {
	case ms.wake <- struct{}{}:
	default:
	}
}

// take waits for news, or for ctx to end.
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

func (b *bot) heardOfServers(news gateway.Membership) {
	b.memberships.add(news)
	if news.Covers != nil {
		b.unswept.add(news)
	}
}

// trackServers records which servers have the bot, so that the data of those that removed it can go.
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
	if news.Covers != nil { // whatever it leaves out removed the bot while that was away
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

// pollServers stands in for the gateway's news, where there is no gateway.
func (b *bot) pollServers(ctx context.Context) {
	for b.PublicKey != nil && b.persist(ctx, "list the bot's servers", b.listServers) {
		if b.sleep(ctx, listEvery) != nil {
			return
		}
	}
}

// listServers brings the records into line with Discord's list. They are read first, so that a server
// that joins meanwhile, and that another replica records, is not taken to have left.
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
