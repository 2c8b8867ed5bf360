package cli

import (
	"context"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			// Should a script start the bot by mistake, it must not reach Discord.
			env.Setenv("DISCORD_API_URL", "http://127.0.0.1:1/api")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": func(ts *testscript.TestScript, _ bool, args []string) { exits(t.Context(), ts, args) },
		},
	})
}

// exits is the script command "exits CODE [ARG...] [< FILE]". It also holds
// every run to one line of standard error on failure, and none on success.
func exits(ctx context.Context, ts *testscript.TestScript, args []string) {
	want, err := strconv.Atoi(args[0])
	ts.Check(err)
	args = args[1:]
	var input string
	if n := len(args) - 2; n >= 0 && args[n] == "<" {
		args, input = args[:n], ts.ReadFile(args[n+1])
	}
	var stderr strings.Builder
	got := Run(ctx, Env{
		Args: args, Stdin: strings.NewReader(input), Stdout: ts.Stdout(), Stderr: &stderr,
		Getenv: ts.Getenv, Dir: ts.MkAbs("."),
	})
	_, err = ts.Stderr().Write([]byte(stderr.String()))
	ts.Check(err)
	if got != want || strings.Count(stderr.String(), "\n") != min(want, 1) {
		ts.Fatalf("exit code %d with standard error %q, want code %d", got, stderr.String(), want)
	}
}
