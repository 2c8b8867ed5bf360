package cli

import (
	"context"
	"io"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	mt "mancalabot/internal/match/matchtest"
)

func TestSolveReadsFilesSavedOnWindows(t *testing.T) {
	var out strings.Builder
	code := Run(t.Context(), Env{
		Args:   []string{"solve", "--rules", "kalah"},
		Stdin:  strings.NewReader("\uFEFF1,1,1,1,1,1/0/1,1,1,1,1,1/0 a\r\n\r\n0,0,3,2,0,0/18/2,1,0,0,0,0/22 b"),
		Stdout: &out, Stderr: &out,
	})
	if want := "2 6\n6 1\n"; code != 0 || out.String() != want {
		t.Errorf("exit code %d with %q, want 0 with %q", code, out.String(), want)
	}
}

func TestSolveReadsPositionsAsPeopleSaveThem(t *testing.T) {
	const clean = "1,1,1,1,1,1/0/1,1,1,1,1,1/0 a\n0,0,3,2,0,0/18/2,1,0,0,0,0/22 b\n"
	for name, text := range map[string]string{
		"CR":         strings.ReplaceAll(clean, "\n", "\r"),
		"PowerShell": mt.Must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)),
		"spaced":     strings.NewReplacer(",", ", ", "/", " / ", " ", "\t\u00a0").Replace(clean),
		"capitals":   strings.ToUpper(clean),
		"quoted":     `"` + strings.ReplaceAll(clean, "\n", "\"\n\""),
	} {
		var out strings.Builder
		code := Run(t.Context(), Env{Args: []string{"solve", "--rules", "kalah"}, Stdin: strings.NewReader(text), Stdout: &out, Stderr: &out})
		if want := "2 6\n6 1\n"; code != 0 || out.String() != want {
			t.Errorf("%s: exit code %d with %q, want 0 with %q", name, code, out.String(), want)
		}
	}
}

func TestSolveTakesAPositionWithoutQuotes(t *testing.T) {
	var out strings.Builder
	code := Run(t.Context(), Env{Args: strings.Fields("solve --rules kalah 1,1,1,1,1,1/0/1,1,1,1,1,1/0 a"), Stdout: &out, Stderr: &out})
	if code != 0 || out.String() != "2 6\n" {
		t.Errorf("exit code %d with %q", code, out.String())
	}
}

func TestSolveStopsQuietlyWhileWaitingForInput(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	in, keyboard := io.Pipe()
	defer keyboard.Close()
	go func() {
		_, _ = io.WriteString(keyboard, "1,1,")
		cancel()
	}()
	var out strings.Builder
	if code := Run(ctx, Env{Args: []string{"solve"}, Stdin: in, Stdout: &out, Stderr: &out}); code != 0 || out.Len() > 0 {
		t.Errorf("exit code %d with %q, want 0 and silence", code, out.String())
	}
}
