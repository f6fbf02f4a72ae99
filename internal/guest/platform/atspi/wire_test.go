package atspi

import (
	"bytes"
	"reflect"
	"testing"

	"github.com/godbus/dbus/v5"
)

func TestTheLibraryReadsOurCalls(t *testing.T) {
	for _, args := range [][]any{nil, {"a", uint32(7), ""}, {uint32(0)}, {"Привет"}, {int32(-1), "x"}} {
		data, err := encodeCall("/a/b1", "org.a11y.Face.Member", args)
		if err != nil {
			t.Fatal(err)
		}
		order.PutUint32(data[serialAt:], 1)
		m, err := dbus.DecodeMessage(bytes.NewReader(data))
		if err != nil || !reflect.DeepEqual(m.Body, args) ||
			m.Headers[dbus.FieldMember].Value() != "Member" || m.Headers[dbus.FieldPath].Value() != dbus.ObjectPath("/a/b1") {
			t.Errorf("%v came out as %v: %v", args, m, err)
		}
	}
}

func TestWeReadTheLibrarysReplies(t *testing.T) {
	values := []any{"naïve", uint32(43), extents{-1, 2, 3, 4}, []uint32{1, 2}, []reference{}, []reference{{":1.5", "/a"}, {":1.22", "/bcd"}}, true, []string{"x"}}
	for _, want := range values {
		for _, sent := range []any{want, dbus.MakeVariant(want)} {
			if _, isExtents := want.(extents); isExtents && sent != want {
				continue
			}
			var data bytes.Buffer
			if err := (&dbus.Message{Type: dbus.TypeMethodReply, Body: []any{sent}, Headers: map[dbus.HeaderField]dbus.Variant{
				dbus.FieldReplySerial: dbus.MakeVariant(uint32(9)),
				dbus.FieldSender:      dbus.MakeVariant(":1.5"),
				dbus.FieldSignature:   dbus.MakeVariant(dbus.SignatureOf(sent)),
			}}).EncodeTo(&data, order); err != nil {
				t.Fatal(err)
			}
			message, err := readMessage(&data)
			if err != nil {
				t.Fatal(err)
			}
			serial, body, err := decodeReply(message)
			if err != nil || serial != 9 {
				t.Fatalf("%v: serial %d: %v", sent, serial, err)
			}
			if variant, ok := body[0].(dbus.Variant); ok {
				body[0] = variant.Value()
			}
			if !reflect.DeepEqual(body[0], want) {
				t.Errorf("got %#v, want %#v", body[0], want)
			}
			if _, _, err := decodeReply(message[:len(message)-2]); err == nil {
				t.Errorf("%v was read from a message that is cut short", sent)
			}
		}
	}
}
