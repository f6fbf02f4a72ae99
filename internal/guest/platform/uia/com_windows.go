package uia

import (
	"fmt"
	"math"
	"slices"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"

	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
	"github.com/cubicle-computer/cubicle/internal/guest/platform/winapi"
)

// object is a COM interface.
type object struct{ methods *[128]uintptr }

// The methods' slots, as uiautomationclient.h orders them.
const (
	unknownRelease = 2

	automationElementFromHandle       = 6
	automationCreateCacheRequest      = 20
	automationCreateTrueCondition     = 21
	automationCreatePropertyCondition = 23
	automation2PutAutoSetFocus        = 59
	automation2PutConnectionTimeout   = 61
	automation2PutTransactionTimeout  = 63

	elementSetFocus                 = 3
	elementFindAllBuildCache        = 8
	elementBuildUpdatedCache        = 9
	elementGetCachedPropertyValueEx = 13
	elementGetCurrentPatternAs      = 14

	cacheAddProperty  = 3
	arrayLength       = 3
	arrayGetElement   = 4
	textDocumentRange = 7
	textRangeGetText  = 12
)

// errTimedOut is UI Automation's own giving up on a call.
var errTimedOut = fmt.Errorf("%w", desktop.ErrFrozen)

// call turns a failed HRESULT into one of a handle's errors.
//
//go:uintptrescapes
func (o *object) call(slot int, args ...uintptr) error {
	result, _, _ := syscall.SyscallN(o.methods[slot], append([]uintptr{uintptr(unsafe.Pointer(o))}, args...)...)
	const notAvailable, disconnected, serverGone, invalidWindow, timeout, waitTimeout = 0x80040201, 0x80010108, 0x800706ba, 0x80070578, 0x80131505, 0x800705b4
	switch code := uint32(result); {
	case int32(code) >= 0:
		return nil
	case code == notAvailable, code == disconnected, code == serverGone, code == invalidWindow:
		return desktop.ErrGone
	case code == timeout, code == waitTimeout:
		return errTimedOut
	default:
		return fmt.Errorf("%w: HRESULT %#x", desktop.ErrCannot, code)
	}
}

// fetch calls a method whose last argument takes an interface.
//
//go:uintptrescapes
func (o *object) fetch(slot int, args ...uintptr) (*object, error) {
	out := new(*object)
	if err := o.callInto(slot, uintptr(unsafe.Pointer(out)), args); err != nil {
		return nil, err
	}
	if *out == nil {
		return nil, desktop.ErrCannot
	}
	return *out, nil
}

//go:uintptrescapes
func (o *object) callInto(slot int, out uintptr, args []uintptr) error {
	return o.call(slot, append(args, out)...)
}

func (o *object) release() {
	if o != nil {
		_ = o.call(unknownRelease) // It returns a count.
	}
}

func guid(text string) *windows.GUID {
	id, err := windows.GUIDFromString("{" + text + "}")
	if err != nil {
		panic(err)
	}
	return &id
}

// variant is a VARIANT. One that a method takes by value is passed by its address, on both architectures.
type variant struct {
	kind  uint16
	_     [3]uint16
	value uint64
	_     uint64
}

const variantInt, variantFloat, variantString, variantBool, variantArray = 3, 5, 8, 11, 0x2000

// safeArray is a SAFEARRAY of one dimension.
type safeArray struct {
	_     [3]uint32
	data  unsafe.Pointer
	count uint32
}

func elementsOf[T any](v *variant) []T {
	array := *(**safeArray)(unsafe.Pointer(&v.value))
	if array == nil || array.data == nil {
		return nil
	}
	return slices.Clone(unsafe.Slice((*T)(array.data), array.count))
}

// take returns the value as [properties] holds it, or nil, and clears the variant.
func (v *variant) take() any {
	defer func() { winapi.VariantClear.Do(uintptr(unsafe.Pointer(v))) }()
	switch v.kind {
	case variantInt:
		return int(int32(v.value))
	case variantFloat:
		return math.Float64frombits(v.value)
	case variantBool:
		return int16(v.value) != 0
	case variantString:
		return textOf(*(**uint16)(unsafe.Pointer(&v.value)))
	case variantArray | variantInt:
		return elementsOf[int32](v)
	case variantArray | variantFloat:
		return elementsOf[float64](v)
	}
	return nil
}

// textOf reads a BSTR.
func textOf(s *uint16) string {
	return winapi.Text(unsafe.Slice(s, winapi.SysStringLen.Int(uintptr(unsafe.Pointer(s)))))
}
