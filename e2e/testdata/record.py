"""What the fixtures share: each writes what happens to it to a file, one line an event."""


def note(*words):
    with open("/workspace/events", "a", encoding="utf-8") as events:
        print(*words, file=events)
