"""A Qt 6 form whose fields do not keep all that is typed into them."""
from PyQt6 import QtWidgets as qt

from record import note


class Indenting(qt.QPlainTextEdit):
    def keyPressEvent(self, event):
        super().keyPressEvent(event)
        if event.text() == "\r":
            self.insertPlainText("    ")


app = qt.QApplication([])
window = qt.QWidget()
window.setWindowTitle("Fields")
form = qt.QFormLayout(window)
short = qt.QLineEdit(maxLength=4)
password = qt.QLineEdit(maxLength=8, echoMode=qt.QLineEdit.EchoMode.Password)
code = Indenting()
count = qt.QSpinBox()
for label, field in (("Short", short), ("Password", password), ("Code", code), ("Count", count)):
    field.setAccessibleName(label)
    form.addRow(field)
agree = qt.QCheckBox("Agree")
form.addRow(agree)
form.addRow(
    qt.QPushButton(
        "Save",
        clicked=lambda: note(short.text(), password.text(), repr(code.toPlainText()), count.value(), agree.isChecked()),
    )
)
window.show()
app.exec()
