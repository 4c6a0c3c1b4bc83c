"""What outlasts a reload and a restart: every entry of the session whose key starts `kept_`.

It is one JSON file for each student, or outside a class for each browser.
"""

import json
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

from seqmnist.files import replace_file
from seqmnist.paths import home
from seqmnist.ui.state.session import session

_LABELS_OF_FORMAT_1 = {
    "Steps": "steps",
    "Digits seen": "examples",
    "Seconds of training": "seconds",
}
_WRITING = threading.Lock()


def _file(person: str) -> Path:
    return home() / "kept" / f"{person}.json"


def _stored(person: str) -> dict[str, Any]:
    try:
        stored = json.loads(_file(person).read_bytes())
        entries = dict(stored["entries"])
        if stored["format"] == 1:
            for key in entries.keys() & {session.against.key, session.race_against.key}:
                entries[key] = _LABELS_OF_FORMAT_1.get(entries[key], "steps")
    except (OSError, ValueError, TypeError, KeyError):
        return {}
    return entries


def restore(person: str) -> None:
    if session.person.value == person:
        return
    if session.person.is_set:  # a tab that was left open for someone else
        session.forget_all()
    stored = _stored(person)
    session.restore(stored)
    session.saved.set(stored)
    session.person.set(person)


def save() -> None:
    """Only what this tab has changed, so that two tabs do not undo each other's work."""
    person, saved = session.person.value, session.saved.value
    if changed := {key: value for key, value in session.kept().items() if value != saved.get(key)}:
        with _WRITING, suppress(OSError):  # a full disk keeps nobody from drawing
            _file(person).parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            content = {"format": 2, "entries": _stored(person) | changed}
            replace_file(_file(person), json.dumps(content).encode(), may_wait=False)
            session.saved.set(saved | changed)
