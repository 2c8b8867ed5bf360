package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/jackc/pgx/v5"
	"github.com/jonboulle/clockwork"

	"mancalabot/commands"
	"mancalabot/internal/match"
	mt "mancalabot/internal/match/matchtest"
	"mancalabot/internal/monthly"
	"mancalabot/internal/pgtest"
	"mancalabot/internal/standings"
	"mancalabot/persistence"
	"mancalabot/persistence/bolt"
	"mancalabot/persistence/postgres"
	"mancalabot/referee"
)

func formatFolder(format int) string {
	return filepath.Join("..", "testdata", "format"+strconv.Itoa(format))
}

func formatFile(format int, name string) []byte {
	return mt.Must(os.ReadFile(filepath.Join(formatFolder(format), name)))
}

// holdsWhole expects a database to be sound, and to export every record that a format's own export has.
func (w *world) holdsWhole(db string, format int) {
	w.t.Helper()
	w.tool(0, "check", db, "")
	export, _ := w.tool(0, "export", db, "")
	_, records, _ := strings.Cut(string(formatFile(format, "export.jsonl")), "\n")
	mt.Same(w.t, "the export", export, fmt.Sprintf(`{"mancalabot":"export","format":%d}`+"\n%s", persistence.Format, records))
}

func TestWhatEveryFormatStoredStillOpensAndPlays(t *testing.T) {
	for format := 1; format <= persistence.Format; format++ {
		for name, restore := range map[string]func(*world){
			"database": func(w *world) { w.writeFile("mancala.db", formatFile(format, "mancala.db")) },
			"export":   func(w *world) { w.tool(0, "import", "", string(formatFile(format, "export.jsonl"))) },
		} {
			t.Run(fmt.Sprintf("format%d/%s", format, name), func(t *testing.T) {
				w := newWorld(t)
				restore(w)
				before := mt.Must(os.ReadFile(w.database()))
				w.tool(1, "import", "", string(formatFile(format, "export.jsonl")))
				if w.holdsWhole("", format); !bytes.Equal(before, mt.Must(os.ReadFile(w.database()))) {
					t.Error("reading the database, or a refused import, changed it")
				}
				w.succeeds(mt.Must(bolt.Open(w.database())).Close())
				w.holdsWhole("", format)
				w.pressStored(mt.Must(bolt.Open(w.database())), format)
			})
		}
	}
}

func TestEveryFormatsPostgresDatabaseIsReadAsItIsAndThenUpgraded(t *testing.T) {
	for format := 1; format <= persistence.Format; format++ {
		t.Run(fmt.Sprintf("format%d", format), func(t *testing.T) { opensPostgresDump(t, format) })
	}
}

func opensPostgresDump(t *testing.T, format int) {
	w, url := newWorld(t), pgtest.URL(t)
	pgtest.Exec(t, url, string(formatFile(format, "postgres.sql")))
	conn := mt.Must(pgx.Connect(w.ctx, url))
	defer conn.Close(w.ctx)
	// Whatever writes a row or changes a table stamps it with a later transaction.
	lastWrite := func() (id int64) {
		w.succeeds(conn.QueryRow(w.ctx, `SELECT max(xmin::text::bigint) FROM (
			SELECT xmin FROM pg_class WHERE relnamespace = 'public'::regnamespace UNION ALL SELECT xmin FROM mancalabot_migrations
			UNION ALL SELECT xmin FROM matches UNION ALL SELECT xmin FROM players UNION ALL SELECT xmin FROM uptime) AS stamps`).Scan(&id))
		return id
	}
	before := lastWrite()
	w.holdsWhole(url, format)
	mt.Same(t, "the last write", lastWrite(), before)

	store := mt.Must(postgres.Open(w.ctx, url))
	if format < persistence.Format && lastWrite() == before {
		t.Error("the database was not upgraded")
	}
	w.holdsWhole(url, format)
	w.pressStored(store, format)
}

func TestTheBotTakesASnapshotBeforeItUpgradesAFile(t *testing.T) {
	w := newWorld(t)
	w.writeFile("mancala.db", formatFile(1, "mancala.db"))
	w.env["MANCALA_BACKUP_DIR"] = "elsewhere"
	w.start()
	w.logs("upgraded the database", 1)
	taken := mt.Must(filepath.Glob(filepath.Join(w.dir, "elsewhere", "*before-upgrade*")))
	if len(taken) != 1 {
		t.Fatalf("got the snapshots %q, want one", taken)
	}
	w.printed(w.log.String(), filepath.Base(taken[0]))
	w.holdsWhole(taken[0], 1)
}

// countsStoredGames expects the month of each rated win to list its winner, the first time that it is asked for.
func (w *world) countsStoredGames(store persistence.Store) {
	var wins []match.Match
	for r, err := range store.Dump(w.ctx) {
		if w.succeeds(err); r.Match != nil && r.Match.Rated() {
			if side, won := r.Match.Result.Winner(); won && match.IsPerson(r.Match.User(side)) {
				wins = append(wins, *r.Match)
			}
		}
	}
	if len(wins) == 0 {
		w.t.Fatal("no rated win is stored")
	}
	for _, m := range wins {
		side, _ := m.Result.Winner()
		ref := referee.New(store, clockwork.NewFakeClockAt(m.Changed), slog.New(slog.DiscardHandler))
		race := mt.Must(ref.Months.Table(w.ctx, m.Guild, standings.Overall, 0, 99))
		listed := slices.ContainsFunc(race.Racers, func(r monthly.Racer) bool { return r.User == m.User(side) && r.Points >= 2 })
		mt.Same(w.t, "the winner is listed", listed, !mt.Must(store.Player(w.ctx, m.Guild, m.User(side))).Unlisted)
	}
}

// storedPress is an entry of buttons.json.
type storedPress struct {
	What    string `json:"what"`
	Guild   string `json:"guild"`
	Channel string `json:"channel"`
	Message string `json:"message"`
	User    string `json:"user"`
	Button  string `json:"button"`
	Want    string `json:"want"`
}

// pressStored presses a format's buttons years later, and closes the store. The stand-in never saw their
// messages, so the presses go straight to the handlers.
func (w *world) pressStored(store persistence.Store, format int) {
	defer store.Close()
	var presses []storedPress
	if w.succeeds(json.Unmarshal(formatFile(format, "buttons.json"), &presses)); len(presses) == 0 {
		w.t.Fatal("no buttons are stored")
	}
	w.countsStoredGames(store)
	w.clock.Advance(5 * 365 * 24 * time.Hour)
	log := slog.New(slog.NewTextHandler(&w.log, nil))
	handlers := commands.New(referee.New(store, w.clock, log), nil, log)
	for i, p := range presses {
		reply, err := handlers.Route(&discordgo.Interaction{
			ID: strconv.FormatInt(1<<62+int64(i), 10), Type: discordgo.InteractionMessageComponent, GuildID: p.Guild, ChannelID: p.Channel,
			Member: &discordgo.Member{User: &discordgo.User{ID: p.User}}, Message: &discordgo.Message{ID: p.Message},
			Data: discordgo.MessageComponentInteractionData{CustomID: p.Button},
		}).Run(w.ctx)
		if err != nil || reply.Aside != nil || !strings.Contains(inEnglish(reply.Message.Content), p.Want) {
			w.t.Errorf("%s: want %q, got %+v (err %v)", p.What, p.Want, reply.Message, err)
		}
	}
}
