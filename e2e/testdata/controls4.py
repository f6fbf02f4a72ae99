"""A GTK 4 window with a few controls."""
import gi

from record import note

gi.require_version("Gtk", "4.0")
from gi.repository import Gtk  # noqa: E402


def activate(app):
    window = Gtk.ApplicationWindow(application=app, title="Four")
    window.set_titlebar(Gtk.HeaderBar())
    column = Gtk.Box(orientation=Gtk.Orientation.VERTICAL)
    for label in ("One", "Two", "Three"):
        button = Gtk.Button(label=label)
        button.connect("clicked", lambda _, label=label: note("clicked", label))
        column.append(button)
    agree = Gtk.CheckButton(label="Agree")
    agree.connect("toggled", lambda check: note("agree", check.get_active()))
    name = Gtk.Entry()
    name.update_property([Gtk.AccessibleProperty.LABEL], ["Your name"])
    name.connect("changed", lambda entry: note("name", entry.get_text()))
    column.append(agree)
    column.append(name)
    window.set_child(column)
    window.present()


app = Gtk.Application()
app.connect("activate", activate)
app.run()
