package files

import (
	"bytes"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"github.com/cubicle-computer/cubicle/action"
)

// sampleBytes is how much of each end of a file an append looks at, so that its time does not grow with the file.
const sampleBytes = 1 << 20

// checkEncoding refuses to add text to a file if that would leave it in two encodings. ASCII fits all but UTF-16.
func checkEncoding(path string, content []byte, added string) error {
	utf16 := bytes.HasPrefix(content, []byte("\xFF\xFE")) || bytes.HasPrefix(content, []byte("\xFE\xFF"))
	ascii := !strings.ContainsFunc(added, func(r rune) bool { return r >= utf8.RuneSelf })
	if !utf16 && (ascii || utf8.Valid(content)) {
		return nil
	}
	return action.Errorf(action.Unsupported, "nothing was written: %s is not UTF-8, so the text would be in another encoding than the rest", action.Quote(path)).
		Then("convert the file with exec and iconv, or write its own encoding's bytes with encoding=base64")
}

// checkAppend is [checkEncoding] on the two ends of a file.
func checkAppend(path string, added string) error {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return nil //nolint:nilerr // The write makes the file, or says why it cannot.
	}
	f, err := os.Open(path)
	if err != nil {
		return nil //nolint:nilerr // A file may take writes and no reads.
	}
	defer func() { _ = f.Close() }()

	sample, err := io.ReadAll(io.LimitReader(f, 2*sampleBytes))
	if err != nil {
		return err
	}
	// The file may have shrunk since it was measured.
	if info.Size() > 2*sampleBytes && len(sample) == 2*sampleBytes {
		_, err = f.ReadAt(sample[sampleBytes:], info.Size()-sampleBytes)
		// The bytes on both sides of the joint may be parts of characters.
		broken := func(r rune) bool { return r == utf8.RuneError }
		sample = append(bytes.TrimRightFunc(sample[:sampleBytes], broken), bytes.TrimLeftFunc(sample[sampleBytes:], broken)...)
	}
	if err != nil {
		return err
	}
	return checkEncoding(path, sample, added)
}
