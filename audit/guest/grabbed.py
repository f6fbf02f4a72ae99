"""Prints whether a menu or a list is open: it has grabbed the pointer, or is a window without a manager that is too tall for a tooltip."""
import ctypes
from ctypes import byref, c_int, c_long, c_uint, c_ulong, c_void_p

ASYNCHRONOUS = 1
ALREADY_GRABBED = 1
VIEWABLE = 2
TALLEST_TOOLTIP = 100


class Attributes(ctypes.Structure):
    """XWindowAttributes, with what is not needed in runs."""

    _fields_ = [
        ("place", c_int * 2), ("width", c_int), ("height", c_int), ("border_to_depth", c_int * 2), ("visual_to_root", c_void_p * 2),
        ("class_to_backing_store", c_int * 4), ("backing", c_ulong * 2), ("save_under", c_int), ("colormap", c_ulong),
        ("map_installed", c_int), ("map_state", c_int), ("masks", c_long * 3), ("override_redirect", c_int), ("screen", c_void_p),
    ]


x11 = ctypes.CDLL("libX11.so.6")
x11.XOpenDisplay.restype = c_void_p
display = c_void_p(x11.XOpenDisplay(None))
root = c_ulong(x11.XDefaultRootWindow(display))
none = c_ulong(0)


def is_menu(window: int) -> bool:
    a = Attributes()
    x11.XGetWindowAttributes(display, c_ulong(window), byref(a))
    return bool(a.override_redirect and a.map_state == VIEWABLE and a.height > TALLEST_TOOLTIP)


children = ctypes.POINTER(c_ulong)()
count = c_uint()
x11.XQueryTree(display, root, byref(c_ulong()), byref(c_ulong()), byref(children), byref(count))
grabbed = x11.XGrabPointer(display, root, False, 0, ASYNCHRONOUS, ASYNCHRONOUS, none, none, none) == ALREADY_GRABBED
print(grabbed or any(is_menu(children[i]) for i in range(count.value)))
