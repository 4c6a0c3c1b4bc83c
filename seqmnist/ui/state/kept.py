"""What outlasts a reload and a restart: every entry of the session whose key starts `kept_`.

It is one JSON file for each student, or outside a class for each browser.
"""

import json
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

import streamlit as st

from seqmnist.files import replace_file
from seqmnist.paths import home

_PREFIX = "kept_"
_WRITING = threading.Lock()


def _file(person: str) -> Path:
    return home() / "kept" / f"{person}.json"


def _stored(person: str) -> dict[str, Any]:
    try:
        return dict(json.loads(_file(person).read_bytes())["entries"])
    except (OSError, ValueError, TypeError, KeyError):
        return {}


def restore(person: str) -> None:
    state = st.session_state
    if state.get("person", person) != person:  # a tab that was left open for someone else
        state.clear()
    if "person" not in state:
        stored = _stored(person)
        state.update({key: value for key, value in stored.items() if key not in state})
        state.update(saved=stored, person=person)


def save() -> None:
    """Only what this tab has changed, so that two tabs do not undo each other's work."""
    state = st.session_state.to_dict()
    now = {key: value for key, value in state.items() if key.startswith(_PREFIX)}
    saved, file = state["saved"], _file(state["person"])
    if changed := {key: value for key, value in now.items() if value != saved.get(key)}:
        with _WRITING, suppress(OSError):  # a full disk keeps nobody from drawing
            file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            content = {"format": 1, "entries": _stored(state["person"]) | changed}
            replace_file(file, json.dumps(content).encode())
            saved |= changed
