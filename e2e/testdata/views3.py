"""A GTK 3 window: a long list with a check box in each row, a field that takes its text when it is left, a text with a widget in it,
and a sidebar that turns a choice down."""
import gi

from record import note

gi.require_version("Gtk", "3.0")
from gi.repository import Gtk  # noqa: E402


def toggled(_, path):
    rows[path][0] = not rows[path][0]
    note("filter", rows[path][1], rows[path][0])


def turn_down(*_):
    places.select_row(places.get_row_at_index(1))
    dialog = Gtk.MessageDialog(transient_for=window, modal=True, text="Not supported", buttons=Gtk.ButtonsType.OK)
    dialog.connect("response", lambda *_: dialog.destroy())
    dialog.show()


rows = Gtk.ListStore(bool, str)
rows.append([True, "Backups"])
for n in range(30):
    rows.append([False, f"Filter {n}"])
rows.append([False, "Media"])
tick = Gtk.CellRendererToggle()
tick.connect("toggled", toggled)
view = Gtk.TreeView(model=rows)
view.append_column(Gtk.TreeViewColumn("On", tick, active=0))
view.append_column(Gtk.TreeViewColumn("Name", Gtk.CellRendererText(), text=1))
date = Gtk.Entry(placeholder_text="Date")
date.connect("focus-out-event", lambda *_: note("date", date.get_text()))
notes = Gtk.TextView()
buffer = notes.get_buffer()
buffer.set_text("alpha beta gamma")
notes.add_child_at_anchor(Gtk.Image(icon_name="edit-copy"), buffer.create_child_anchor(buffer.get_start_iter()))
notes.get_accessible().set_name("Notes")
buffer.connect("changed", lambda _: note("notes", buffer.props.text))
places = Gtk.ListBox()
for place in ("Recent", "Home", "Trash"):
    places.add(Gtk.Label(label=place))
places.connect("row-activated", turn_down)
column = Gtk.Box(orientation=Gtk.Orientation.VERTICAL)
for widget in (Gtk.ScrolledWindow(child=view, min_content_height=150), date, notes, places):
    column.add(widget)
window = Gtk.Window(title="Filters", child=column, default_width=300)
window.show_all()
Gtk.main()
