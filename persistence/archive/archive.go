// Package archive owns the export format: JSON Lines, with a header, a record a line, and a closing
// line by which a file that was cut short is known.
package archive

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"mancalabot/internal/lines"
	"mancalabot/persistence"
)

// header is the first line.
type header struct {
	Mancalabot string `json:"mancalabot"`
	Format     int    `json:"format"`
}

const headerMark = "export"

// line is any later one.
type line struct {
	persistence.Record
	End *end `json:"end,omitempty"`
}

type end struct {
	Records int `json:"records"`
}

// Write exports the records. It stops at the first error, and then writes no closing line.
func Write(w io.Writer, records persistence.Stream) error {
	buffer := bufio.NewWriterSize(w, 64<<10)
	out := json.NewEncoder(buffer)
	if err := out.Encode(header{headerMark, persistence.Format}); err != nil {
		return err
	}
	var total end
	for r, err := range records {
		if err == nil {
			err = out.Encode(r)
		}
		if err != nil {
			return err
		}
		total.Records++
	}
	if err := out.Encode(line{End: &total}); err != nil {
		return err
	}
	return buffer.Flush()
}

// maxLine is far more than the longest game needs.
const maxLine = 1 << 20

// Read hands load the records of an export, as it was written or as Windows has saved it again. The stream
// ends with an error unless the export is whole. If load refuses the record that it took last, the error names its line.
func Read(in io.Reader, load func(persistence.Stream) error) error {
	r := &reader{lines: bufio.NewScanner(lines.Normalize(transform.NewReader(in, unicode.BOMOverride(transform.Nop))))}
	r.lines.Buffer(make([]byte, 64<<10), maxLine)
	text, err := r.next()
	if errors.Is(err, io.EOF) {
		return errors.New("the input is empty")
	} else if err != nil {
		return err
	}
	var h header
	switch err := json.Unmarshal(text, &h); { // a newer header may have more fields
	case bytes.IndexByte(text, 0) >= 0:
		return r.fail(errors.New("this is not UTF-8 text, nor UTF-16 with a byte order mark"))
	case err != nil || h.Mancalabot != headerMark || h.Format < 1:
		return r.fail(errors.New("this is not the header that mancalabot export starts with"))
	case h.Format > persistence.Format:
		return fmt.Errorf("the export has format %d, and this mancalabot reads up to %d: upgrade mancalabot", h.Format, persistence.Format)
	}
	if err := decode(text, &h); err != nil {
		return r.fail(err)
	}
	err = load(r.stream)
	if refusal, ok := errors.AsType[persistence.RecordError](err); ok {
		return r.fail(refusal.Err)
	}
	return err
}

// reader passes over blank lines.
type reader struct {
	lines   *bufio.Scanner
	number  int // of the line last read
	records int
}

func (r *reader) stream(yield func(persistence.Record, error) bool) {
	for {
		record, err := r.read()
		if errors.Is(err, io.EOF) || !yield(record, err) || err != nil {
			return
		}
	}
}

// read returns io.EOF only after a closing line that fits.
func (r *reader) read() (persistence.Record, error) {
	var l line
	previous := r.number
	text, err := r.next()
	if errors.Is(err, io.EOF) {
		return l.Record, fmt.Errorf("the export is cut short: there is no closing line after line %d", previous)
	} else if err != nil {
		return l.Record, err
	}
	if err := decode(text, &l); err != nil {
		return l.Record, r.fail(err)
	}
	if l.End != nil {
		return l.Record, r.close(l)
	}
	r.records++
	return l.Record, nil
}

func (r *reader) close(l line) error {
	switch {
	case l.Record != persistence.Record{}:
		return r.fail(errors.New("the closing line cannot hold a record"))
	case l.End.Records != r.records:
		return r.fail(fmt.Errorf("the closing line counts %d records, but there are %d", l.End.Records, r.records))
	}
	if _, err := r.next(); err != nil {
		return err
	}
	return r.fail(errors.New("there is more after the closing line"))
}

// next returns the next line that is not blank.
func (r *reader) next() ([]byte, error) {
	for r.number++; r.lines.Scan(); r.number++ {
		if text := bytes.TrimSpace(r.lines.Bytes()); len(text) > 0 {
			return text, nil
		}
	}
	switch err := r.lines.Err(); {
	case err == nil:
		return nil, io.EOF
	case errors.Is(err, bufio.ErrTooLong):
		return nil, r.fail(fmt.Errorf("longer than %d MiB", maxLine>>20))
	default:
		return nil, err
	}
}

func (r *reader) fail(err error) error { return fmt.Errorf("line %d: %w", r.number, err) }
