"""All that a session remembers, by name and type. No other file touches `st.session_state`."""

from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeVar

import streamlit as st

from seqmnist.cells import CELLS
from seqmnist.errors import UserError
from seqmnist.figures.comparing import Against
from seqmnist.links import SetUp
from seqmnist.runs.run import Run
from seqmnist.ui.state.held import InHand, LastStart, Listed, Picture

T = TypeVar("T")
_KEPT = "kept_"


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


class Session:
    """Entries whose keys start `kept_` are stored, so those keys and their values must last."""

    person = Entry("person", "")
    saved = Entry[dict[str, Any]]("saved", {})  # what of this tab's is stored
    greeted = Entry("kept_greeted", False)
    refusal = Entry[UserError | None]("refusal", None)
    last_start = Entry[LastStart | None]("last_start", None)

    # The digit and the model in hand
    model = Entry("model", "")
    source = Entry[Literal["drawing", "picture"]]("source", "drawing")
    ink = Entry[Any]("kept_ink", {})  # as JSON
    drawn = Entry[tuple[str, InHand] | None]("drawn", None)  # an edit, and what it reads as
    picture = Entry[Picture | None]("picture", None)
    prepare_picture = Entry("prepare", True)
    which_digit = Entry("which_digit", 0)
    pictured = Entry[InHand | None]("pictured", None)
    test_example = Entry[int | None]("kept_test_digit", None)
    wanted_example = Entry[Literal["random", "misread"] | int]("test_digit", "random")
    side_by_side = Entry("side_by_side", False)

    # Train
    link = Entry[dict[str, str]]("kept_link", {})
    link_problems = Entry[list[str]]("link_problems", [])
    set_up = Entry("set_up", SetUp())  # the last valid settings
    bad_setting = Entry[UserError | None]("bad_setting", None)  # why the fields are not those
    preset = Entry("preset", "quick")
    loads = Entry("loads", 0)
    watched_run = Entry[str | None]("run", None)
    charts = Entry("charts", "accuracy")

    # Inside, where layers and units count from 1
    view = Entry("view", "cell")
    layer = Entry[int | None]("layer", None)
    unit = Entry("unit", 1)
    experiment = Entry("experiment", "tamper")

    # Compare
    part = Entry("part", "runs")
    listed = Entry[Listed | None]("listed", None)
    ticked = Entry[list[str]]("kept_ticked", [])
    against = Entry[Against]("kept_against", "steps")
    run_file = Entry[Any]("run_upload", None)
    opened = Entry[Run | None]("opened", None)
    entrants = Entry("kept_entrants", list(CELLS))
    race_equal = Entry[Literal["units", "parameters"]]("kept_race_equal", "units")
    race_against = Entry[Against]("kept_race_against", "steps")
    first_axis = Entry[str | None]("kept_first_axis", "learning_rate")
    second_axis = Entry[str | None]("kept_second_axis", None)
    seeds = Entry("kept_seeds", 3)
    steps_each = Entry("kept_steps_each", 400)
    sweep = Entry("sweep", "")

    lesson = Entry("lesson", "")

    def guess(self, lesson: str) -> Entry[str | None]:
        return Entry(f"kept_guess_{lesson}", None)

    def sweep_values(self, setting: str, suggested: str) -> Entry[str]:
        return Entry(f"kept_values_{setting}", suggested)

    def setting(self, name: str) -> Entry[Any]:
        """New with each load, so that old values still coming from the browser are ignored."""
        return Entry(f"set_{name}_{self.loads.value}", getattr(self.set_up.value.recipe, name))

    def form_field(self, what: Literal["rate", "further", "name"], run: Run) -> Entry[Any]:
        return Entry(f"{what}_{run.id}", None)

    def report(self, key: str) -> Entry[dict[str, Any]]:
        """What the component or the table with this key has sent."""
        return Entry(key, {})

    def kept(self) -> dict[str, Any]:
        entries = st.session_state.to_dict().items()
        return {key: value for key, value in entries if key.startswith(_KEPT)}

    def restore(self, stored: dict[str, Any]) -> None:
        for key, value in stored.items():
            st.session_state.setdefault(key, value)

    def forget_all(self) -> None:
        st.session_state.clear()


session = Session()
