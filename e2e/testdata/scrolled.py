"""A Qt 6 window whose scroll area ends above a tall button."""
from PyQt6 import QtWidgets as qt

from record import note

app = qt.QApplication([])
content = qt.QWidget()
column = qt.QVBoxLayout(content)
for n in range(12):
    column.addWidget(qt.QPushButton(f"Far {n}", clicked=lambda _, n=n: note("clicked", f"Far {n}")))
pane = qt.QScrollArea(maximumHeight=100, widgetResizable=True)
pane.setWidget(content)

window = qt.QWidget()
window.setWindowTitle("Scrolled")
layout = qt.QVBoxLayout(window)
layout.addWidget(pane)
layout.addWidget(qt.QPushButton("Reset", minimumHeight=300, clicked=lambda: note("reset")))
window.show()
app.exec()
