package e2e

import (
	"encoding/json"
	"log/slog"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/bwmarrin/discordgo"

	"mancalabot/commands"
	mt "mancalabot/internal/match/matchtest"
	"mancalabot/internal/referee"
	"mancalabot/persistence"
	"mancalabot/persistence/bolt"
)

func TestWhatEveryFormatStoredStillOpensAndPlays(t *testing.T) {
	for format := 1; format <= persistence.Format; format++ {
		folder := filepath.Join("..", "..", "testdata", "format"+strconv.Itoa(format))
		read := func(name string) []byte { return mt.Must(os.ReadFile(filepath.Join(folder, name))) }
		for name, restore := range map[string]func(*world){
			"database": func(w *world) { w.writeFile("mancala.db", read("mancala.db")) },
			"export":   func(w *world) { w.tool(0, "import", "", string(read("export.jsonl"))) },
		} {
			t.Run(filepath.Base(folder)+"/"+name, func(t *testing.T) {
				w := newWorld(t)
				restore(w)
				w.tool(0, "check", "", "")
				if export, _ := w.tool(0, "export", "", ""); format == persistence.Format {
					mt.Same(t, "the export", export, string(read("export.jsonl")))
				}
				w.clock.Advance(5 * 365 * 24 * time.Hour)
				w.pressStored(read("buttons.json"))
			})
		}
	}
}

// pressStored presses buttons from an earlier version. The stand-in never saw their messages, so the
// presses go straight to the handlers.
func (w *world) pressStored(buttons []byte) {
	var presses []struct{ What, Guild, Channel, Message, User, Button, Want string }
	if w.succeeds(json.Unmarshal(buttons, &presses)); len(presses) == 0 {
		w.t.Fatal("no buttons are stored")
	}
	store := mt.Must(bolt.Open(w.database()))
	defer store.Close()
	log := slog.New(slog.NewTextHandler(&w.log, nil))
	handlers := commands.New(referee.New(store, w.clock, log), nil, log)
	for i, p := range presses {
		reply, err := handlers.Route(&discordgo.Interaction{
			ID: strconv.FormatInt(1<<62+int64(i), 10), Type: discordgo.InteractionMessageComponent, GuildID: p.Guild, ChannelID: p.Channel,
			Member: &discordgo.Member{User: &discordgo.User{ID: p.User}}, Message: &discordgo.Message{ID: p.Message},
			Data: discordgo.MessageComponentInteractionData{CustomID: p.Button},
		}).Run(w.ctx)
		if err != nil || reply.Aside != nil || !strings.Contains(reply.Message.Content, p.Want) {
			w.t.Errorf("%s: want %q, got %+v (err %v)", p.What, p.Want, reply.Message, err)
		}
	}
}
