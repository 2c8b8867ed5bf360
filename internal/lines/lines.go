// Package lines owns line ends: it makes those of every system read alike.
package lines

import "io"

// Normalize returns a reader on which CRLF and a lone CR both read as LF. It
// never waits to see what follows a CR, so it suits a keyboard as well as a file.
func Normalize(in io.Reader) io.Reader { return &reader{in: in} }

type reader struct {
	in      io.Reader
	afterCR bool
}

func (r *reader) Read(p []byte) (int, error) {
	n, err := r.in.Read(p)
	kept := p[:0]
	for _, b := range p[:n] {
		switch {
		case b == '\r':
			kept = append(kept, '\n')
		case b != '\n' || !r.afterCR:
			kept = append(kept, b)
		}
		r.afterCR = b == '\r'
	}
	return len(kept), err
}
