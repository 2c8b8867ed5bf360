package lines

import (
	"io"
	"strings"
	"testing"
	"testing/iotest"
)

func TestEveryLineEndReadsAsOneLF(t *testing.T) {
	const text, want = "a\r\nb\rc\n\r\r\n\nd\r", "a\nb\nc\n\n\n\nd\n"
	for name, in := range map[string]io.Reader{
		"at once":          strings.NewReader(text),
		"a byte at a time": iotest.OneByteReader(strings.NewReader(text)),
	} {
		if got, err := io.ReadAll(Normalize(in)); string(got) != want || err != nil {
			t.Errorf("%s: got %q, error %v", name, got, err)
		}
	}
}
