"""A GTK 3 list with a check box in each row."""
import gi

from record import note

gi.require_version("Gtk", "3.0")
from gi.repository import Gtk  # noqa: E402


def toggled(_, path):
    rows[path][0] = not rows[path][0]
    note("filter", rows[path][1], rows[path][0])


rows = Gtk.ListStore(bool, str)
rows.append([True, "Backups"])
rows.append([False, "Media"])
tick = Gtk.CellRendererToggle()
tick.connect("toggled", toggled)
view = Gtk.TreeView(model=rows)
view.append_column(Gtk.TreeViewColumn("On", tick, active=0))
view.append_column(Gtk.TreeViewColumn("Name", Gtk.CellRendererText(), text=1))
window = Gtk.Window(title="Filters", child=view)
window.show_all()
Gtk.main()
