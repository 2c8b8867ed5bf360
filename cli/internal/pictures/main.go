// Command pictures remakes the pictures in the README and the player's guide. It plays
// the first moves of a game in the demo, in headless Chromium as wide as a phone.
// It needs Chromium or Chrome, and a colour emoji font.
package main

//go:generate go run . -out ../../../docs/pictures

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"net"
	"os"
	"strings"
	"time"

	"github.com/jonboulle/clockwork"
	"golang.org/x/sync/errgroup"

	"mancalabot/cli"
	"mancalabot/cli/internal/demo"
	"mancalabot/internal/emoji"
	"mancalabot/internal/fakediscord"
)

func main() {
	out := flag.String("out", "docs/pictures", "the folder to write the pictures to")
	flag.Parse()
	log.SetFlags(0)
	if err := run(*out); err != nil {
		log.Fatal(err)
	}
}

// run serves the demo until the pictures are written to the folder out.
func run(out string) error {
	ctx, stop := context.WithTimeout(context.Background(), 3*time.Minute)
	defer stop()
	dir, err := os.MkdirTemp("", "mancalabot-pictures-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	clock := clockwork.NewRealClock()
	discord, err := fakediscord.New(clock)
	if err != nil {
		return err
	}
	defer discord.Close()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}

	settings := map[string]string{"DISCORD_TOKEN": fakediscord.Token, "DISCORD_API_URL": discord.URL() + "/api"}
	bot := func(ctx context.Context) error {
		var output strings.Builder
		env := cli.Env{
			Stdout: io.Discard, Stderr: &output, Dir: dir, Clock: clock, EmojiPause: -1,
			Getenv: func(name string) string { return settings[name] },
		}
		if cli.Run(ctx, env) != 0 {
			return fmt.Errorf("the bot failed: %s", &output)
		}
		return nil
	}
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error {
		err := demo.Run(ctx, demo.Config{Discord: discord, Listener: listener, Bot: bot, Ready: func() {}})
		if errors.Is(err, context.Canceled) {
			return nil
		}
		return err
	})
	group.Go(func() error {
		// Until the bot has uploaded its emoji, it draws boards with ordinary ones.
		all := len(emoji.All())
		if err := discord.Await(ctx, func() bool { return len(discord.Emoji()) == all }); err != nil {
			return fmt.Errorf("wait for the bot's emoji: %w", err)
		}
		if err := takePictures(ctx, "http://"+listener.Addr().String(), out); err != nil {
			return err
		}
		stop()
		return nil
	})
	return group.Wait()
}
