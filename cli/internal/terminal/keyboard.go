package terminal

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"mancalabot/internal/lines"
	"mancalabot/mancala"
)

var errInputEnded = errors.New("the input ended")

// keyboard takes moves from a person, one a line.
type keyboard struct {
	in     *bufio.Reader
	screen *screen
}

func newKeyboard(in io.Reader, s *screen) keyboard {
	return keyboard{bufio.NewReader(lines.Normalize(in)), s}
}

// A command is a word typed in place of a pit.
type command string

// entry is what a person typed: a legal pit, or else a command.
type entry struct {
	pit     int
	command command
}

// ask prompts until it is given a legal pit or one of the commands.
func (k keyboard) ask(ctx context.Context, p mancala.Position, commands ...command) (entry, error) {
	for {
		k.screen.prompt(p)
		if k.screen.err != nil {
			return entry{}, k.screen.err
		}
		line, err := k.await(ctx)
		if err != nil {
			return entry{}, err
		}
		line = strings.ToLower(strings.TrimSpace(strings.TrimPrefix(line, "\ufeff")))
		if slices.Contains(commands, command(line)) {
			return entry{command: command(line)}, nil
		}
		pit, err := strconv.Atoi(line)
		if err == nil {
			_, _, err = p.Play(pit)
		}
		switch {
		case err == nil:
			return entry{pit: pit}, nil
		case errors.Is(err, mancala.ErrEmptyPit) && pit == p.Tuzdyk(p.Turn()):
			k.screen.printf("Pit %d is %s's tuzdyk. Choose one with seeds in it.\n", pit, names[p.Turn().Other()])
		case errors.Is(err, mancala.ErrEmptyPit):
			k.screen.printf("Pit %d is empty. Choose one with seeds in it.\n", pit)
		case errors.Is(err, mancala.ErrMustFeed):
			k.screen.printf("%s has no seeds. Choose a pit that reaches their row.\n", names[p.Turn().Other()])
		case command(line) == hint:
			k.screen.printf("Hints are only for games against the computer.\n")
		default:
			k.screen.printf("Type one pit number from 1 to %d", p.Pits())
			for _, c := range commands {
				k.screen.printf(", or %s", c)
			}
			k.screen.printf(". Press Ctrl+C to stop.\n")
		}
	}
}

// await returns the next line, unless ctx is cancelled first. A read cannot be
// interrupted, so the keyboard must not be used again after an error.
func (k keyboard) await(ctx context.Context) (string, error) {
	if err := ctx.Err(); err != nil {
		return "", err
	}
	var line string
	done := make(chan error, 1)
	go func() {
		var err error
		line, err = k.readLine()
		done <- err
	}()
	select {
	case <-ctx.Done():
		return "", ctx.Err()
	case err := <-done:
		return line, err
	}
}

// readLine returns the next line. One too long for the buffer reads as blank, so
// that no part of it is taken for a move.
func (k keyboard) readLine() (string, error) {
	line, err := k.in.ReadSlice('\n')
	for errors.Is(err, bufio.ErrBufferFull) {
		line = nil
		_, err = k.in.ReadSlice('\n')
	}
	switch {
	case err == nil, errors.Is(err, io.EOF) && len(line) > 0:
		return string(line), nil
	case errors.Is(err, io.EOF):
		return "", errInputEnded
	}
	return "", fmt.Errorf("read a move: %w", err)
}
