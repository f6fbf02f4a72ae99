"""A GTK 3 window with one control of each kind."""
import gi

from record import note

gi.require_version("Gtk", "3.0")
from gi.repository import GLib, Gtk  # noqa: E402

window = Gtk.Window(title="Controls")
column = Gtk.Box(orientation=Gtk.Orientation.VERTICAL, spacing=2)
window.add(column)


def row(*widgets):
    box = Gtk.Box(spacing=4)
    for widget in widgets:
        box.add(widget)
    column.add(box)
    return box


def button(label, then=None):
    widget = Gtk.Button(label=label)
    widget.connect("clicked", lambda _: (note("clicked", label), then and then()))
    return widget


def labelled(text, widget):
    label = Gtk.Label(label=text)
    label.set_mnemonic_widget(widget)
    return label, widget


name = Gtk.Entry()
name.connect("changed", lambda entry: (note("name", entry.get_text()), submit.set_sensitive(bool(entry.get_text()))))
name.connect("activate", lambda _: note("entered"))
submit = button("Submit")
submit.set_sensitive(False)
row(*labelled("Your name", name), *labelled("Password", Gtk.Entry(visibility=False)), submit)

agree = Gtk.CheckButton(label="Agree")
agree.connect("toggled", lambda check: note("agree", check.get_active()))
small = Gtk.RadioButton(label="Small")
large = Gtk.RadioButton(label="Large", group=small)
large.connect("toggled", lambda radio: note("large", radio.get_active()))
colour = Gtk.ComboBoxText()
for text in ("Red", "Green", "Blue"):
    colour.append_text(text)
colour.set_active(0)
colour.connect("changed", lambda combo: note("colour", combo.get_active_text()))
volume = Gtk.Scale.new_with_range(Gtk.Orientation.HORIZONTAL, 0, 100, 1)
volume.set_size_request(120, -1)
volume.connect("value-changed", lambda scale: note("volume", int(scale.get_value())))
row(agree, small, large, *labelled("Colour", colour), *labelled("Volume", volume))


def replace():
    slot.get_children()[0].destroy()
    slot.add(button("Victim"))
    slot.show_all()


def ask():
    dialog = Gtk.MessageDialog(transient_for=window, modal=True, title="Question", text="Sure?", buttons=Gtk.ButtonsType.YES_NO)
    note("answer", dialog.run() == Gtk.ResponseType.YES)
    dialog.destroy()


status = Gtk.Label(label="Idle")
slot = row(button("Victim"))
row(
    button("Replace", replace), button("Ask", ask), button("Twin"), button("Twin"), button("Nothing"),
    button("Slow", lambda: GLib.timeout_add(700, lambda: status.set_text("Finished late"))), status,
)

more = Gtk.Expander(label="More")
more.add(button("Inner"))
more.connect("notify::expanded", lambda expander, _: note("more", expander.get_expanded()))
column.add(more)

many = Gtk.Box(orientation=Gtk.Orientation.VERTICAL)
for n in range(40):
    many.add(button(f"Far {n}"))
rows = Gtk.ListStore(str, str)
for n in range(5000):
    rows.append([f"Row {n}", f"{n} kB"])
table = Gtk.TreeView(model=rows)
for n, title in enumerate(("Item", "Size")):
    table.append_column(Gtk.TreeViewColumn(title, Gtk.CellRendererText(), text=n))
table.get_selection().connect("changed", lambda selection: note("row", *(rows[path][0] for path in selection.get_selected_rows()[1])))
panes = []
for content in (many, table):
    panes.append(Gtk.ScrolledWindow(min_content_height=160, min_content_width=260))
    panes[-1].add(content)
row(*panes)

window.connect("destroy", Gtk.main_quit)
window.show_all()
Gtk.main()
