package rfb

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"
)

const (
	fullColour  = "\x20\x18\x00\x01\x00\xff\x00\xff\x00\xff\x10\x08\x00\x00\x00\x00"
	serverHello = version + "\x01\x01" + "\x00\x00\x00\x00" + "\x05\x00\x03\x20" + fullColour + "\x00\x00\x00\x01x"
	clientHello = version + "\x01\x01"
)

func rect(width, height uint16, encoding int32, body string) string {
	return string(be.AppendUint32(be.AppendUint16(be.AppendUint16(make([]byte, 4), width), height), uint32(encoding))) + body
}

// Bodies are made of threes, so that a length that is off starts a clipboard message.
func threes(n int) string { return strings.Repeat("\x03", n) }

var updates = []string{
	rect(2, 3, encRaw, threes(24)),
	rect(9, 9, encCopyRect, threes(4)),
	rect(9, 9, encZRLE, "\x00\x00\x00\x02"+threes(2)),
	rect(9, 2, encCursor, threes(72+4)),
	rect(9, 9, encExtendedDesktopSize, "\x01\x00\x00\x00"+threes(16)),
	rect(9, 9, encTight, "\x80"+threes(3)),
	rect(9, 9, encTight, "\x90\x82\x81\x01"+threes(2+1<<7+1<<14)),
	rect(3, 1, encTight, "\x00"+threes(9)),
	rect(4, 1, encTight, "\x00\x05"+threes(5)),
	rect(9, 5, encTight, "\x50\x01\x01"+threes(6+10)),
	rect(9, 6, encTight, "\x50\x01\x01"+threes(6)+"\x02"+threes(2)),
	rect(11, 1, encTight, "\x60\x01\x02"+threes(9+11)),
}

func TestAViewGetsAllButTheClipboard(t *testing.T) {
	sent, want := serverHello, serverHello
	for _, update := range updates {
		messages := []string{
			"\x00\x00\x00\x01" + update,
			"\x00\x00\xff\xff" + update + rect(0, 0, encLastRect, ""),
			"\x02",
			"\xf8\x00\x00\x00\x00\x00\x00\x00\x01\x03",
		}
		for _, message := range messages {
			sent, want = sent+message+"\x03\x00\x00\x00\x00\x00\x00\x06secret"+"\x03\x00\x00\x00\xff\xff\xff\xfasecret", want+message
		}
	}
	for _, from := range []io.Reader{strings.NewReader(sent), iotest.OneByteReader(strings.NewReader(sent))} {
		var got bytes.Buffer
		if err := CopyScreen(&got, from); err != nil || got.String() != want {
			t.Errorf("%d bytes of %d came through: %v", got.Len(), len(want), err)
		}
	}
}

func TestWhatAClientCannotAskFor(t *testing.T) {
	for _, c := range []struct {
		sent, want string
		input      bool
	}{
		{version + "\x01\x00", clientHello, true}, // Throwing the others out.
		{clientHello + "\xfb\x00\x01\x00\x01\x00\x01\x00" + threes(16), clientHello, true},
		{clientHello + "\x02\x00\x00\x04\x00\x00\x00\x05\x00\x00\x00\x07\xc0\xa1\xe5\xce\xff\xff\xfe\xfe", clientHello + "\x02\x00\x00\x01\x00\x00\x00\x07", false},
		{clientHello + "\x02\x00\x00\x02\xc0\xa1\xe5\xce\xff\xff\xfe\xfe", clientHello + "\x02\x00\x00\x01\xc0\xa1\xe5\xce", true},
		{clientHello + "\x00\x00\x00\x00\x08" + fullColour[1:], "32 bits a pixel", false},
		{clientHello + "\xff\x00\x00\x01\x00\x00\x00a\x00\x00\x00\x1e", "type 255", true},
		{"RFB 003.003\n", "RFB 3.8", true},
	} {
		got, client := "", NewClient(strings.NewReader(c.sent), c.input)
		for {
			message, err := client.Next()
			if errors.Is(err, io.EOF) && got == c.want || err != nil && strings.Contains(err.Error(), c.want) {
				break
			} else if err != nil {
				t.Fatalf("%q gave %q and %v", c.sent, got, err)
			}
			got += string(message.(Other))
		}
	}
}

func FuzzCopyScreen(f *testing.F) {
	for _, update := range updates {
		f.Add([]byte("\x00\x00\x00\x01" + update))
	}
	f.Fuzz(func(t *testing.T, wire []byte) {
		var got bytes.Buffer
		_ = CopyScreen(&got, strings.NewReader(serverHello+string(wire)))
		if got.Len() > len(serverHello)+len(wire) {
			t.Errorf("%d bytes became %d", len(wire), got.Len())
		}
	})
}
