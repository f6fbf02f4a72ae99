"""Asks the X server which modifiers and buttons are down."""
import ctypes

x = ctypes.CDLL("libX11.so.6")
x.XOpenDisplay.restype = ctypes.c_void_p
x.XDefaultRootWindow.restype = ctypes.c_ulong
display = ctypes.c_void_p(x.XOpenDisplay(None))
unused, mask = ctypes.c_ulong(), ctypes.c_uint()
x.XQueryPointer(display, ctypes.c_ulong(x.XDefaultRootWindow(display)), *[ctypes.byref(unused)] * 6, ctypes.byref(mask))
bits = {"shift": 0, "control": 2, "left": 8, "middle": 9, "right": 10}
print("held:", " ".join(name for name, bit in bits.items() if mask.value >> bit & 1) or "nothing", end=".\n")
