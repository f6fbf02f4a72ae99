"""Prints whether a program has grabbed the pointer, as an open menu or list does."""
import ctypes

ASYNCHRONOUS = 1
ALREADY_GRABBED = 1

x11 = ctypes.CDLL("libX11.so.6")
x11.XOpenDisplay.restype = ctypes.c_void_p
display = ctypes.c_void_p(x11.XOpenDisplay(None))
root = ctypes.c_ulong(x11.XDefaultRootWindow(display))
none = ctypes.c_ulong(0)
print(x11.XGrabPointer(display, root, False, 0, ASYNCHRONOUS, ASYNCHRONOUS, none, none, none) == ALREADY_GRABBED)
