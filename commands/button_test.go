package commands

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"maps"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode"

	"mancalabot/internal/match"
	mt "mancalabot/internal/match/matchtest"
	"mancalabot/internal/puzzle"
	"mancalabot/internal/standings"
	"mancalabot/mancala"
)

const (
	maxLength = 100 // Discord's limit
	maxNumber = 1<<24 - 1
)

// posted holds ids that are on messages in people's channels. Add to it, but never change a row.
var posted = map[string]button{
	"accept:12":                            acceptButton{Match: 12},
	"casual:12":                            casualButton{Match: 12},
	"decline:12":                           declineButton{Match: 12},
	"withdraw:12":                          withdrawButton{Match: 12},
	"sow:9223372036854775807:40:6":         sowButton{Match: 1<<63 - 1, Stamp: 40, Pit: 6},
	"resign:12":                            resignButton{Match: 12},
	"resign!:12":                           abandonButton{Match: 12},
	"concede!:12":                          concedeButton{Match: 12},
	"cancel":                               cancelButton{},
	"rules:classic":                        rulesButton{Rules: mancala.Classic},
	"rules:oware":                          rulesButton{Rules: mancala.Oware},
	"rematch:12":                           rematchButton{Match: 12},
	"review:7":                             reviewButton{Match: 7},
	"draw:7":                               offerDrawButton{Match: 7},
	"draw!:7":                              agreeDrawButton{Match: 7},
	"games:2":                              gamesButton{Page: 2},
	"replay:7":                             replayButton{Match: 7},
	"watch:9:2":                            watchButton{User: 9, Page: 2},
	"replay-at:7:12":                       replayAtButton{Match: 7, Ply: 12},
	"step:7:12:3":                          stepButton{Match: 7, Ply: 12, Slot: 3},
	"forget!":                              forgetButton{},
	"stop!:7":                              stopButton{Match: 7},
	"unlist!:9":                            unlistButton{User: 9},
	"reset-cancel:1":                       keepRatingsButton{Season: 1},
	"sow-in:7:2:3":                         sowInButton{7, 2, 3},
	"play-sow:7:2:3":                       playSowButton{7, 2, 3},
	"play:7":                               playButton{7},
	"play-next:7":                          playNextButton{7},
	"board:7":                              boardButton{7},
	"record:7":                             recordButton{7},
	"hint:7":                               hintButton{7},
	"resign-in:7":                          resignInButton{7},
	"stop:7":                               askStopButton{7},
	"more:7":                               moreButton{7},
	"offer:7":                              offerButton{7},
	"give-time:7":                          giveTimeButton{7},
	"retry-line:7:3.1:0:2:4:1":             retryLineButton{7, "3.1", 0, 2, 4, 1},
	"puzzle-line:kalah:2026-03-01:1:2:3:0": puzzleLineButton{mancala.Kalah, "2026-03-01", 1, 2, 3, 0},
	"puzzle-solution!:kalah:2026-03-01":    revealButton{mancala.Kalah, "2026-03-01"},
	"menu:7":                               menuButton{7},
	"undo:7:2":                             undoButton{7, 2},
	"take-back:7:2":                        takeBackButton{7, 2},
	"take-back!:7:2":                       allowButton{7, 2},
	"outlook:7:2":                          outlookButton{7, 2},
	"learn:kalah":                          learnButton{mancala.Kalah},
	"lesson:kalah:1:2":                     lessonButton{mancala.Kalah, 1, 2},
	"first-game:kalah":                     firstGameButton{mancala.Kalah},
	"commands":                             commandsButton{},
	"privacy":                              privacyButton{},
	"puzzle-easier:kalah:2026-03-01":       easierButton{mancala.Kalah, "2026-03-01"},
	"puzzle-another:kalah:2026-03-01":      anotherButton{mancala.Kalah, "2026-03-01"},
	"reset!:1":                             resetButton{Season: 1},
	"month:kalah:1":                        monthButton{Ladder: "kalah", Page: 1},
	"join:7":                               joinButton{Tournament: 7},
	"leave:7":                              leaveButton{Tournament: 7},
	"leave!:7":                             forfeitButton{Tournament: 7},
	"start:7":                              startButton{Tournament: 7},
	"call-off:7":                           callOffButton{Tournament: 7},
	"stop-tournament!:7":                   stopTournamentButton{Tournament: 7},
	"puzzle:kalah:2026-03-01":              puzzleButton{Rules: mancala.Kalah, Date: "2026-03-01"},
	"puzzle-step:kalah:2026-03-01:1":       puzzleStepButton{Rules: mancala.Kalah, Date: "2026-03-01", Step: 1},
	"puzzle-sow:kalah:2026-03-01:1:6":      puzzleSowButton{Rules: mancala.Kalah, Date: "2026-03-01", Step: 1, Pit: 6},
	"puzzle-solution:kalah:2026-03-01":     puzzleSolutionButton{Rules: mancala.Kalah, Date: "2026-03-01"},
	"puzzle-share:kalah:2026-03-01":        shareButton{Rules: mancala.Kalah, Date: "2026-03-01"},
	"retry:7:":                             retryButton{Match: 7},
	"retry-at:7:4.2,11.6:1":                retryAtButton{Match: 7, Mistakes: "4.2,11.6", Index: 1},
	"retry-sow:7:4.2:0:3":                  retrySowButton{Match: 7, Mistakes: "4.2", Pit: 3},
	"retry-solution:7:4.2:0":               retrySolutionButton{Match: 7, Mistakes: "4.2"},
	"top:all:0":                            leaderboardButton{Ladder: standings.Overall},
	"top:kalah:3":                          leaderboardButton{Ladder: "kalah", Page: 3},
}

func TestPostedButtonsWorkForEver(t *testing.T) {
	unlisted := maps.Clone(buttonRoutes)
	for text, want := range posted {
		if got, _, err := parseButton(text); got != want || err != nil || buttonID(want) != text {
			t.Errorf("parseButton(%q) = %#v, %v; want %#v, which is written %q", text, got, err, want, want)
		}
		delete(unlisted, want.action().name)
	}
	for verb := range unlisted {
		t.Errorf("add an id with the verb %q to posted", verb)
	}
}

func TestOtherIDsAreUnknown(t *testing.T) {
	for _, text := range []string{
		"", ":", "dance:1", "Accept:1", "accept", "accept:", "accept:1:2", "accept:x", "accept:9223372036854775808",
		"cancel:", "sow:1:2", "sow:1:-1:3", "sow:1:2:16777216", "rules:chess", "top:chess:0", "top::0", "top:all:-1",
		"puzzle:kalah:", "puzzle:kalah:2026-02-30", "puzzle:kalah:2026-3-1", "retry:7:4", "retry:7:1.1,2.2,3.3,4.4",
	} {
		if id, _, err := parseButton(text); !errors.Is(err, errUnknownButton) || id != nil {
			t.Errorf("parseButton(%q) = %#v, %v", text, id, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	for text := range posted {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		id, _, err := parseButton(text)
		if err != nil {
			if !errors.Is(err, errUnknownButton) {
				t.Fatalf("error %v is not errUnknownButton", err)
			}
			return
		}
		if again, _, err := parseButton(buttonID(id)); again != id || err != nil || len(buttonID(id)) > maxLength {
			t.Fatalf("%#v is written %q, which reads as %#v, %v", id, buttonID(id), again, err)
		}
	})
}

// FuzzMangledIDs starts from every verb, with arguments of every wrong number and kind.
func FuzzMangledIDs(f *testing.F) {
	for verb := range buttonRoutes {
		for _, argument := range []string{":", ":-1", ":1", ":99999999999999999999", ":kalah\n\xff"} {
			f.Add(verb + strings.Repeat(argument, buttonRoutes[verb].args.NumField()))
			f.Add(verb + strings.Repeat(argument, buttonRoutes[verb].args.NumField()+1))
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		switch id, _, err := parseButton(text); {
		case err == nil && strings.Contains(buttonID(id), ":-"):
			t.Errorf("%q has a negative number: %#v", text, id)
		case err != nil && id != nil:
			t.Errorf("%q was refused, yet gave %#v", text, id)
		case err != nil && strings.ContainsFunc(err.Error(), unicode.IsControl):
			t.Errorf("%q would put a control character in the log: %q", text, err)
		}
	})
}

func mustParse(t *testing.T, id string) button {
	t.Helper()
	b, _, err := parseButton(id)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func TestTheLongestIDsFitAndReadBack(t *testing.T) {
	for _, r := range buttonRoutes {
		for _, rules := range mancala.AllRules() {
			args := reflect.New(r.args).Elem()
			for _, longest := range []any{
				match.ID(1<<63 - 1), match.UserID(1<<63 - 1), maxNumber, rules, standings.LadderOf(rules),
				puzzle.Date("2026-03-01"), mistakes("999997.8,999998.8,999999.8"),
			} {
				for field, arg := range args.Fields() {
					if field.Type == reflect.TypeOf(longest) {
						arg.Set(reflect.ValueOf(longest))
					}
				}
			}
			want := args.Interface().(button)
			if text := buttonID(want); mustParse(t, text) != want || len(text) > maxLength {
				t.Errorf("%q, of %d characters, reads back as %#v", text, len(text), mustParse(t, text))
			}
		}
	}
}

func TestAVerbCannotBeDeclaredTwice(t *testing.T) {
	defer func() { mt.Same(t, "panic", fmt.Sprint(recover()), "two buttons have the verb sow") }()
	routes([]command{{subcommands: []subcommand{sowCommand, {buttons: []button{sowButton{}}}}}})
}

func TestEveryButtonIsListedByACommand(t *testing.T) {
	var declared, listed []string
	for _, node := range sourceOf(t, ".") {
		if f, ok := node.(*ast.FuncDecl); ok && f.Name.Name == "press" {
			declared = append(declared, types.ExprString(f.Recv.List[0].Type))
		}
	}
	for _, r := range buttonRoutes {
		listed = append(listed, r.args.Name())
	}
	slices.Sort(declared)
	slices.Sort(listed)
	mt.Same(t, "listed buttons", listed, declared)
}

// sourceOf returns the syntax of the Go files under some folders, tests aside.
func sourceOf(t *testing.T, folders ...string) (nodes []ast.Node) {
	t.Helper()
	for _, folder := range folders {
		err := filepath.WalkDir(folder, func(path string, _ fs.DirEntry, err error) error {
			if strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, "_test.go") {
				nodes = slices.AppendSeq(nodes, ast.Preorder(mt.Must(parser.ParseFile(token.NewFileSet(), path, nil, 0))))
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	return nodes
}
