"""Has LibreOffice drop the changes to its document, and quit."""
import contextlib
import os

import uno

local = uno.getComponentContext()
resolver = local.ServiceManager.createInstanceWithContext("com.sun.star.bridge.UnoUrlResolver", local)
office = resolver.resolve("uno:pipe,name=audit;urp;StarOffice.ComponentContext")
desktop = office.ServiceManager.createInstanceWithContext("com.sun.star.frame.Desktop", office)
document = next(iter(desktop.Components))

document.setModified(False)
with contextlib.suppress(Exception):  # It may be gone before it has answered.
    desktop.terminate()
os._exit(0)  # The bridge to an office that has gone can crash while Python ends.
