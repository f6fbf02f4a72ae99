"""Prints, as JSON, the role, name and place of each control that is showing in the active window."""
import json
from collections.abc import Iterator

import pyatspi

ROLES = {
    "button", "push button", "toggle button", "check box", "radio button", "combo box", "spin button", "slider",
    "entry", "page tab", "menu", "menu item", "link", "tree item",
}


def controls(node: pyatspi.Accessible) -> Iterator[dict[str, object]]:
    states = node.getState()
    if not states.contains(pyatspi.STATE_SHOWING) or node.childCount > 1000:  # A sheet has a billion cells.
        return
    role = node.getRoleName()
    if role in ROLES or (role == "text" and states.contains(pyatspi.STATE_EDITABLE)):
        labels = [r.getTarget(0).name for r in node.getRelationSet() if r.getRelationType() == pyatspi.RELATION_LABELLED_BY]
        x, y, width, height = node.queryComponent().getExtents(pyatspi.DESKTOP_COORDS)
        name = node.name or " ".join(labels) or node.description
        if width > 0 and height > 0:  # A notebook with one page has a tab that it does not draw.
            yield {"role": role, "name": name, "bounds": {"x": x, "y": y, "width": width, "height": height}}
    if role != "menu":
        for child in filter(None, node):
            yield from controls(child)


windows = [window for app in filter(None, pyatspi.Registry.getDesktop(0)) for window in filter(None, app)]
active = [window for window in windows if window.getState().contains(pyatspi.STATE_ACTIVE)]
print(json.dumps([control for window in active for control in controls(window)]))
