"""One thing that a session remembers. Only this file and session.py touch `st.session_state`."""

from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import streamlit as st

T = TypeVar("T")


@dataclass(frozen=True)
class Entry(Generic[T]):
    key: str
    default: T

    @property
    def value(self) -> T:
        found: T = st.session_state.get(self.key, self.default)
        return found

    @property
    def is_set(self) -> bool:
        return self.key in st.session_state

    def set(self, value: T) -> None:
        st.session_state[self.key] = value

    def take(self) -> T:
        """Its value, once."""
        found: T = st.session_state.pop(self.key, self.default)
        return found

    def widget(self) -> dict[str, Any]:
        """The options for a widget whose value this is, even on pages that lack the widget."""
        st.session_state.setdefault(self.key, self.default)
        return {"key": self.key, "persist_state": "session"}

    def chooser(self, shown: T) -> dict[str, Any]:
        """The options for a widget that shows `shown`, and sets this only when it is changed."""
        own = Entry(f"{self.key}_chooser", shown)
        own.set(shown)
        return {"key": own.key, "on_change": lambda: self.set(own.value)}


@dataclass(frozen=True)
class Linked(Entry[T]):
    """An entry that the page's address holds too, so that a link or a reload brings it back."""

    name: str  # in the address
    kind: Any  # the type that a link's text must have
    page: str | None = None  # or else both Draw and Inside
