"""A window that counts clicks. With the argument "late", it shows each 0 to 500 ms afterwards."""
import random
import sys

import gi

gi.require_version("Gtk", "3.0")
from gi.repository import GLib, Gtk  # noqa: E402

delays = random.Random(1)
clicks = 0
window = Gtk.Window(title="Fixture", default_width=400, default_height=200)
label = Gtk.Label(label="Nothing yet")
button = Gtk.Button(label="Press")


def clicked(_: Gtk.Button) -> None:
    global clicks
    clicks += 1
    print(clicks, flush=True)
    if sys.argv[1:] == ["late"]:
        GLib.timeout_add(delays.randint(0, 500), label.set_text, f"Answer {clicks}")


button.connect("clicked", clicked)
column = Gtk.Box(orientation=Gtk.Orientation.VERTICAL, homogeneous=True)
column.add(button)
column.add(label)
window.add(column)
window.connect("destroy", Gtk.main_quit)
window.show_all()
Gtk.main()
