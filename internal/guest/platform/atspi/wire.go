package atspi

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"strings"

	"github.com/godbus/dbus/v5"
)

var order = binary.LittleEndian

// Places in the fixed part of a message's header.
const (
	bodySizeAt   = 4
	serialAt     = 8
	fieldsSizeAt = 12
	fieldsAt     = 16
)

const maxMessage = 32 << 20

func padded(n, to int) int { return (n + to - 1) / to * to }

func pad(b []byte, to int) []byte { return append(b, make([]byte, padded(len(b), to)-len(b))...) }

func appendString(b []byte, s string) []byte {
	return append(append(order.AppendUint32(pad(b, 4), uint32(len(s))), s...), 0)
}

// encodeCall returns a method call whose serial is still to be filled in.
func encodeCall(path dbus.ObjectPath, method string, args []any) ([]byte, error) {
	dot := strings.LastIndexByte(method, '.')
	face, member := method[:dot], method[dot+1:]
	var body []byte
	signature := ""
	for _, arg := range args {
		switch arg := arg.(type) {
		case uint32:
			body, signature = order.AppendUint32(pad(body, 4), arg), signature+"u"
			continue
		case string:
			if !strings.ContainsFunc(arg, func(c rune) bool { return c == 0 || c > '~' }) {
				body, signature = appendString(body, arg), signature+"s"
				continue
			}
		}
		var out bytes.Buffer
		err := (&dbus.Message{Type: dbus.TypeMethodCall, Body: args, Headers: map[dbus.HeaderField]dbus.Variant{
			dbus.FieldPath: dbus.MakeVariant(path), dbus.FieldInterface: dbus.MakeVariant(face), dbus.FieldMember: dbus.MakeVariant(member),
			dbus.FieldSignature: dbus.MakeVariant(dbus.SignatureOf(args...)),
		}}).EncodeTo(&out, order)
		return out.Bytes(), err
	}
	if !path.IsValid() { // The application would hang up.
		return nil, dbus.MakeNoObjectError(path)
	}
	m := append(make([]byte, 0, 256), 'l', byte(dbus.TypeMethodCall), 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0)
	field := func(code dbus.HeaderField, kind byte) []byte { return append(pad(m, 8), byte(code), 1, kind, 0) }
	m = appendString(field(dbus.FieldPath, 'o'), string(path))
	m = appendString(field(dbus.FieldInterface, 's'), face)
	m = appendString(field(dbus.FieldMember, 's'), member)
	m = append(append(append(field(dbus.FieldSignature, 'g'), byte(len(signature))), signature...), 0)
	order.PutUint32(m[bodySizeAt:], uint32(len(body)))
	order.PutUint32(m[fieldsSizeAt:], uint32(len(m)-fieldsAt))
	return append(pad(m, 8), body...), nil
}

func readMessage(in io.Reader) ([]byte, error) {
	m := make([]byte, fieldsAt, 128)
	if _, err := io.ReadFull(in, m); err != nil {
		return nil, err
	}
	size := padded(int(order.Uint32(m[fieldsSizeAt:])), 8) + int(order.Uint32(m[bodySizeAt:]))
	if m[0] != 'l' || size > maxMessage {
		return nil, errors.New("the message is big-endian or too large")
	}
	m = append(m, make([]byte, size)...)
	_, err := io.ReadFull(in, m[fieldsAt:])
	return m, err
}

// cursor reads a message. Past its end it gives zeros, and is short.
type cursor struct {
	data  []byte
	at    int
	short bool
}

func (c *cursor) take(align, n int) []byte {
	if c.at = padded(c.at, align); n > len(c.data)-c.at {
		c.at, c.short = len(c.data), true
		return make([]byte, 4)
	}
	c.at += n
	return c.data[c.at-n : c.at]
}

func (c *cursor) number() uint32 { return order.Uint32(c.take(4, 4)) }

func (c *cursor) chars(n int) string {
	text := c.take(1, n+1)
	return string(text[:len(text)-1])
}

func (c *cursor) text() string      { return c.chars(int(c.number())) }
func (c *cursor) signature() string { return c.chars(int(c.take(1, 1)[0])) }

// decodeReply returns the serial of the call that a message answers, or 0, and the answer.
func decodeReply(message []byte) (serial uint32, body []any, err error) {
	c, signature := &cursor{data: message, at: fieldsAt}, ""
	for end := fieldsAt + int(order.Uint32(message[fieldsSizeAt:])); c.at < end && !c.short; {
		switch code, kind := dbus.HeaderField(c.take(8, 1)[0]), c.signature(); {
		case code == dbus.FieldReplySerial:
			serial = c.number()
		case kind == "g":
			signature = c.signature()
		case kind == "u":
			c.number()
		default:
			c.text()
		}
	}
	c.take(8, 0)
	if dbus.Type(message[1]) == dbus.TypeMethodReply {
		if value := c.common(signature); value != nil && !c.short {
			return serial, []any{value}, nil
		}
	}
	m, err := dbus.DecodeMessage(bytes.NewReader(message))
	if err != nil {
		return serial, nil, err
	}
	if name, failed := m.Headers[dbus.FieldErrorName].Value().(string); failed {
		return serial, nil, dbus.Error{Name: name, Body: m.Body}
	}
	return serial, m.Body, nil
}

// common reads the values that every object is asked for, and returns nil for any other.
func (c *cursor) common(signature string) any {
	if signature == "v" {
		signature = c.signature()
	}
	switch signature {
	case "s":
		return c.text()
	case "u":
		return c.number()
	case "(iiii)":
		return extents{int32(c.number()), int32(c.number()), int32(c.number()), int32(c.number())}
	case "au":
		if c.number() == 8 {
			return []uint32{c.number(), c.number()}
		}
	case "a(so)":
		size := int(c.number())
		c.take(8, 0)
		list := []reference{}
		for end := c.at + size; c.at < end && !c.short; {
			c.take(8, 0)
			list = append(list, reference{c.text(), dbus.ObjectPath(c.text())})
		}
		return list
	}
	return nil
}
