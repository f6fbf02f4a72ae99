"""A GTK 4 window with a drop-down whose list is padded, fields that take their text when they are left, a text, and a dialog that is drawn over it as libadwaita's are."""
import gi

from record import note

gi.require_version("Gtk", "4.0")
from gi.repository import Gtk  # noqa: E402


def activate(app):
    window = Gtk.ApplicationWindow(application=app, title="Views", default_width=400, default_height=300)
    style = Gtk.CssProvider()
    style.load_from_string("popover contents { padding: 30px; }")
    Gtk.StyleContext.add_provider_for_display(window.get_display(), style, Gtk.STYLE_PROVIDER_PRIORITY_USER)
    ending = Gtk.DropDown.new_from_strings(["Unchanged", "Unix", "Windows", "Mac"])
    ending.connect("notify::selected", lambda *_: note("ending", ending.get_selected_item().get_string()))
    text = Gtk.TextView(vexpand=True)
    buffer = text.get_buffer()
    buffer.set_text("alpha beta gamma")
    buffer.connect("changed", lambda _: note("text", buffer.props.text))
    dialog = Gtk.Box(accessible_role=Gtk.AccessibleRole.DIALOG, visible=False)
    dialog.append(Gtk.Button(label="Done", hexpand=True))
    dialog.get_first_child().connect("clicked", lambda _: dialog.set_visible(False))
    settings = Gtk.Button(label="Settings")
    settings.connect("clicked", lambda _: dialog.set_visible(True))
    entries = [Gtk.Entry(placeholder_text=name) for name in ("From", "Until")]
    for entry in entries:
        focus = Gtk.EventControllerFocus()
        focus.connect("leave", lambda _, entry=entry: note("left", entry.get_text()))
        entry.add_controller(focus)
    column = Gtk.Box(orientation=Gtk.Orientation.VERTICAL)
    for widget in (ending, settings, *entries, text):
        column.append(widget)
    layers = Gtk.Overlay(child=column)
    layers.add_overlay(dialog)
    window.set_child(layers)
    window.present()


app = Gtk.Application()
app.connect("activate", activate)
app.run()
