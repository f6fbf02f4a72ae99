"""A Qt 6 window with a few controls."""
from PyQt6 import QtWidgets as qt

from record import note

app = qt.QApplication([])
window = qt.QMainWindow()
window.setWindowTitle("Six")
window.menuBar().addMenu("File").addAction("Export", lambda: note("export"))
window.setCentralWidget(qt.QWidget())
form = qt.QFormLayout(window.centralWidget())
for label in ("One", "Two", "Three"):
    form.addRow(qt.QPushButton(label, clicked=lambda _, label=label: note("clicked", label)))
form.addRow(qt.QCheckBox("Agree", toggled=lambda on: note("agree", on)))
form.addRow("Your name", qt.QLineEdit(textChanged=lambda text: note("name", text)))
colour = qt.QComboBox()
colour.addItems(["Red", "Green", "Blue"])
colour.currentTextChanged.connect(lambda text: note("colour", text))
form.addRow("Colour", colour)
form.addRow("Copies", qt.QSpinBox(valueChanged=lambda n: note("copies", n), keyboardTracking=False))
tabs = qt.QTabWidget()
for label in ("Paper", "Margins"):
    tabs.addTab(qt.QWidget(), label)
form.addRow(tabs)
window.show()
app.exec()
