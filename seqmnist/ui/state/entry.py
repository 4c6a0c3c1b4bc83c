"""One thing that a session remembers. Only this file and session.py touch `st.session_state`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

import streamlit as st

T = TypeVar("T")


@dataclass(frozen=True)
class Entry(Generic[T]):
    key: str
    default: T

    @property
    def _slot(self) -> str:
        return self.key

    @property
    def value(self) -> T:
        found: T = st.session_state.get(self._slot, self.default)
        return found

    @property
    def is_set(self) -> bool:
        return self._slot in st.session_state

    def set(self, value: T) -> None:
        st.session_state[self._slot] = value

    def take(self) -> T:
        """Its value, once."""
        found: T = st.session_state.pop(self._slot, self.default)
        return found

    def widget(self) -> dict[str, Any]:
        """The options for a widget whose value this is, even on pages that lack the widget."""
        st.session_state.setdefault(self._slot, self.default)
        return {"key": self._slot, "persist_state": "session"}

    def chooser(self, shown: T, then: Callable[[T], object] | None = None) -> dict[str, Any]:
        """The options for a widget that shows `shown`. Only a change sets this, or calls `then`."""
        own = Entry(f"{self._slot}_chooser", shown)
        own.set(shown)
        return {"key": own.key, "on_change": lambda: (then or self.set)(own.value)}


class Embedding(NamedTuple):
    """A link that a lesson shows within its own page."""

    link: str
    prefix: str  # of its entries' keys
    row: int | None  # from 0


EMBEDDING = Entry[Embedding | None]("embedding", None)


@dataclass(frozen=True)
class OfTheView(Entry[T]):
    """An entry of Draw or Inside. An embedded view has one of its own, which starts afresh."""

    @property
    def _slot(self) -> str:
        return embedding.prefix + self.key if (embedding := EMBEDDING.value) else self.key


@dataclass(frozen=True)
class Linked(OfTheView[T]):
    """An entry that the page's address holds too, so that a link or a reload brings it back."""

    name: str  # in the address
    kind: Any  # the type that a link's text must have
    page: str | None = None  # or else both Draw and Inside
