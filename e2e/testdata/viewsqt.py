"""A Qt 6 window with a table, a submenu, and a context menu and an alert that have no parent."""
from PyQt6 import QtCore
from PyQt6 import QtWidgets as qt

from record import note

app = qt.QApplication(["stock"])
window = qt.QMainWindow()
window.setWindowTitle("Stock")
menu = window.menuBar().addMenu("File")
menu.addMenu("Export").addAction("As CSV", lambda: note("export"))
menu.addAction("Warn", lambda: qt.QMessageBox.warning(None, "Warning", "Out of stock"))
menu.addAction("Paste", lambda: note("pasted beside"))
context = qt.QMenu()
context.addAction("Paste", lambda: note("pasted into"))
table = qt.QTableWidget(2, 3)
table.setHorizontalHeaderLabels(["Key", "Id", "Name"])
for row, texts in enumerate([("k1", "1", "Bolt"), ("k2", "2", "Nut")]):
    for column, text in enumerate(texts):
        table.setItem(row, column, qt.QTableWidgetItem(text))
table.hideColumn(0)
table.itemChanged.connect(lambda item: note("cell", item.row(), item.column(), item.text()))
table.setContextMenuPolicy(QtCore.Qt.ContextMenuPolicy.CustomContextMenu)
table.customContextMenuRequested.connect(lambda at: context.popup(table.viewport().mapToGlobal(at)))
window.setCentralWidget(table)
window.resize(500, 300)
window.show()
app.exec()
