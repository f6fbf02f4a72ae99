"""Prints the text of the document that LibreOffice has open, as its own API gives it."""
import uno

local = uno.getComponentContext()
resolver = local.ServiceManager.createInstanceWithContext("com.sun.star.bridge.UnoUrlResolver", local)
office = resolver.resolve("uno:pipe,name=audit;urp;StarOffice.ComponentContext")
desktop = office.ServiceManager.createInstanceWithContext("com.sun.star.frame.Desktop", office)
document = next(iter(desktop.Components))

if document.supportsService("com.sun.star.sheet.SpreadsheetDocument"):
    cells = document.Sheets[0].createCursor()
    cells.gotoEndOfUsedArea(True)
    for row in cells.getFormulaArray():
        print(",".join(row))
    for name in document.NamedRanges.ElementNames:
        print("named range", name)
elif document.supportsService("com.sun.star.presentation.PresentationDocument"):
    for slide in document.DrawPages:
        print(",".join(shape.String for shape in slide if shape.String))
else:
    print(document.Text.String)
