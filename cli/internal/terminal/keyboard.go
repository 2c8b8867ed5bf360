package terminal

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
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

// choose is a [player] that asks until it is given a legal pit.
func (k keyboard) choose(ctx context.Context, game mancala.Game) (int, error) {
	p := game.Position()
	for {
		k.screen.prompt(p)
		if k.screen.err != nil {
			return 0, k.screen.err
		}
		line, err := k.await(ctx)
		if err != nil {
			return 0, err
		}
		pit, err := strconv.Atoi(strings.TrimSpace(strings.TrimPrefix(line, "\ufeff")))
		if err == nil {
			_, _, err = p.Play(pit)
		}
		switch {
		case err == nil:
			return pit, nil
		case errors.Is(err, mancala.ErrEmptyPit):
			k.screen.printf("Pit %d is empty. Choose one with seeds in it.\n", pit)
		case errors.Is(err, mancala.ErrMustFeed):
			k.screen.printf("%s has no seeds. Choose a pit that reaches their row.\n", names[p.Turn().Other()])
		default:
			k.screen.printf("Type one pit number from 1 to %d, or press Ctrl+C to stop.\n", p.Pits())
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
