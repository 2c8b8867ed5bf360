// Package archive owns the export format: JSON Lines, with a header, a record a line, and a closing
// line by which a file that was cut short is known.
package archive

import (
	"bufio"
	"encoding/json"
	"io"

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
