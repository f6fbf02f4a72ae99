"""The baseline's outline: a line for every accessible node of every application."""
import pyatspi

STATES = {
    "showing": pyatspi.STATE_SHOWING,
    "active": pyatspi.STATE_ACTIVE,
    "selected": pyatspi.STATE_SELECTED,
    "editable": pyatspi.STATE_EDITABLE,
}


def walk(node: pyatspi.Accessible) -> None:
    state = node.getState()
    states = [name for name, value in STATES.items() if state.contains(value)]
    box = node.queryComponent().getExtents(pyatspi.DESKTOP_COORDS) if "showing" in states else ""
    text = node.queryText().getText(0, 80) if "editable" in states else ""
    print(f"{node.getRoleName()} {(node.name or '').strip()!r} {text!r} {','.join(states)} {box}")
    for child in node:
        if child is not None:
            walk(child)


for application in pyatspi.Registry.getDesktop(0):
    walk(application)
