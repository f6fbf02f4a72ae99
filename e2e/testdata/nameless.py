"""Controls that GTK 3 leaves nameless."""
import gi

from record import note

gi.require_version("Gtk", "3.0")
from gi.repository import Gtk  # noqa: E402

button = Gtk.Button(image=Gtk.Arrow())
button.connect("clicked", lambda _: note("crop"))
tool = Gtk.ToolItem(tooltip_text="Crop Tool: Remove the edges")
tool.add(button)
bar = Gtk.Toolbar()
bar.add(tool)

entry = Gtk.Entry()
entry.connect("activate", lambda _: note("width", entry.get_text()))
line = Gtk.Box()
line.add(Gtk.Label(label="Width:"))
line.add(entry)

column = Gtk.Box(orientation=Gtk.Orientation.VERTICAL)
for part in (bar, line, Gtk.Layout(width_request=300, height_request=150)):
    column.add(part)
window = Gtk.Window(title="Nameless")
window.add(column)
window.connect("destroy", Gtk.main_quit)
window.show_all()
Gtk.main()
