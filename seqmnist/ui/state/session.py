"""All that a session remembers, by name and type."""

from typing import Annotated, Any, ClassVar, Literal, TypeVar

import streamlit as st
from pydantic import Field

from seqmnist.cells import CELLS
from seqmnist.errors import UserError
from seqmnist.figures.comparing import Against
from seqmnist.lessons.lesson import Chart, Place
from seqmnist.links import SetUp
from seqmnist.runs.run import Run
from seqmnist.scenes.writing import ENDINGS, LOWEST_CUT, USUAL_CUT
from seqmnist.tasks.writing import TEMPERATURE, TEMPERATURES
from seqmnist.ui.state.entry import EMBEDDING, Entry, Linked, OfTheView
from seqmnist.ui.state.held import InHand, LastStart, Listed, Picture

T = TypeVar("T")
_KEPT = "kept_"
_Count = Annotated[int, Field(ge=1)]
_Index = Annotated[int, Field(ge=0)]
_SentId = Annotated[str, Field(pattern="^sent-[0-9a-f]+$")]  # a drawing that a student has sent
_Temperature = Annotated[float, Field(ge=TEMPERATURES[0], le=TEMPERATURES[1])]
SCALES = (0, 0.25, 0.5, 0.75, 1, 1.25, 1.5, 2, 3, 5, 8, 12, 20)

KEEP_BIASES = (-5, 10)
_GATES = dict.fromkeys(gate for kind in CELLS.values() for gate in kind.gates)


def _on_inside(name: str, kind: Any, default: T) -> Linked[T]:
    return Linked(f"inside_{name}", default, name, kind, "inside")


class Session:
    """Entries whose keys start `kept_` are stored, so those keys and their values must last."""

    person = Entry("person", "")
    page = Entry("page", "")
    saved = Entry[dict[str, Any]]("saved", {})  # what of this tab's is stored
    greeted = Entry("kept_greeted", False)
    refusal = Entry[UserError | None]("refusal", None)
    link_texts = Entry[dict[str, str]]("link_texts", {})  # while a link is being followed
    address_problems = Entry[list[str]]("address_problems", [])
    last_start = Entry[LastStart | None]("last_start", None)

    # The writing and the models in hand
    mode = Linked("mode", "digit", "mode", Literal["digit", "number", "write"], "draw")
    model = Linked("model", "", "model", str)
    number_model = Linked("number_model", "", "reader", str, "draw")
    writing_model = Linked("writing_model", "", "writer", str, "draw")
    source = OfTheView[Literal["drawing", "picture"]]("source", "drawing")
    ink = Entry[Any]("kept_ink", {})  # as JSON
    number_ink = Entry[Any]("kept_number_ink", {})
    drawn = Entry[tuple[str, InHand] | None]("drawn", None)  # an edit, and what it reads as
    picture = Entry[Picture | None]("picture", None)
    prepare_picture = Entry("prepare", True)
    which_line = Entry("which_line", 0)
    pictured = Entry[InHand | None]("pictured", None)
    test_example = Linked[int | str | None]("kept_test_digit", None, "digit", _Index | _SentId)
    test_number = Linked[int | str | None]("kept_test_number", None, "number", _Index, "draw")
    wanted_example = Entry[Literal["random", "misread"] | int]("test_digit", "random")
    meant = Entry[int | None]("meant", None)
    side_by_side = Linked("side_by_side", False, "cells", bool, "draw")
    every_state = Linked("every_state", False, "states", bool, "draw")
    cut = Linked("cut", USUAL_CUT, "keep", Annotated[int, Field(ge=0, le=LOWEST_CUT)], "draw")
    temperature = Linked("temperature", TEMPERATURE, "temperature", _Temperature, "draw")
    luck = Linked("luck", 0, "luck", _Index, "draw")
    followed = Linked("followed", 0, "ending", Annotated[int, Field(ge=0, lt=ENDINGS)], "draw")

    # Train
    link = Entry[dict[str, str]]("kept_link", {})
    link_problems = Entry[list[str]]("link_problems", [])
    set_up = Entry("set_up", SetUp())  # the last valid settings
    bad_setting = Entry[UserError | None]("bad_setting", None)  # why the fields are not those
    preset = Entry("preset", "quick")
    loads = Entry("loads", 0)
    watched_run = Entry[str | None]("run", None)
    author = Entry[str | None]("kept_author", None)  # as last typed for a run file
    own_seed = Entry("kept_own_seed", 0)  # for challenges
    charts = Entry("charts", "accuracy")

    # Inside, where layers, units and rows count from 1. None leaves the choice to the view.
    view = _on_inside("view", str, "")
    layer: Linked[int | None] = _on_inside("layer", _Index, None)  # 0 is all, where that can be
    unit: Linked[int | None] = _on_inside("unit", _Count, None)
    unit_detail = _on_inside("detail", bool, False)
    direction = _on_inside("direction", Literal["forward", "backward"], "forward")
    weights = _on_inside("weights", Literal["untrained", "trained"], "untrained")
    scale = _on_inside("scale", Annotated[float, Field(ge=0, le=SCALES[-1])], 1.0)
    keep_bias: Linked[float | None] = _on_inside(
        "bias", Annotated[float, Field(ge=KEEP_BIASES[0], le=KEEP_BIASES[1])], None
    )
    training_step: Linked[int | None] = _on_inside("step", _Index, None)
    experiment = _on_inside("experiment", str, "")
    holds: ClassVar = {
        gate: _on_inside(
            f"{gate}_gate", Literal["free", "open", "shut"], "shut" if gate == "keep" else "free"
        )
        for gate in _GATES
    }
    busiest: Linked[int | None] = _on_inside("busiest", _Index, None)
    silenced: Linked[list[int]] = _on_inside("silence", list[_Count], [])
    blanked: Linked[tuple[int, int] | None] = _on_inside("blank", tuple[_Count, _Count], None)
    joined_class = _on_inside("join", _Index, 2)
    rows_kept: Linked[int | None] = _on_inside("cut", _Count, None)
    extra_rows = _on_inside("extra", _Count, 28)
    noisy = _on_inside("noisy", bool, False)

    # Compare
    part = Entry("part", "runs")
    compared_task = Entry[str | None]("compared_task", None)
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

    # Teach
    chosen_set = Entry[str | None]("kept_set", "")
    symbol_ink = Entry[Any]("kept_symbol_ink", {})
    first_names = Entry("first_names", "")
    more_names = Entry("more_names", "")
    is_pool = Entry("is_pool", False)
    opened_symbol = Entry[tuple[str, int, int] | None]("opened_symbol", None)  # set, symbol, page
    removed = Entry[tuple[str, tuple[object, ...]] | None]("removed", None)  # a set, and its row
    set_notes = Entry[dict[str, list[str]]]("set_notes", {})  # what each set's files left out
    refused_upload = Entry[tuple[str, UserError] | None]("refused_upload", None)

    # Lessons and the class
    place = Entry("place", Place(""))
    picked_lesson = Entry("picked_lesson", "")
    lesson_chart = Entry[Chart]("lesson_chart", "accuracy")
    follows = Entry("follows", True)
    leads = Entry("leads", True)
    announced = Entry[Place | None]("announced", None)  # where this tab last led the class
    class_part = Entry("class_part", "students")
    is_vetting = Entry("is_vetting", False)

    def guess(self, place: Place) -> Entry[str | None]:
        return Entry(f"kept_guess_{place.key}", None)

    def chosen_guess(self, place: Place) -> Entry[str | None]:
        return Entry(f"guess_{place.key}", None)

    def result_shown(self, place: Place) -> Entry[bool]:
        return Entry(f"kept_shown_{place.key}", False)

    def sweep_values(self, setting: str, suggested: str) -> Entry[str]:
        return Entry(f"kept_values_{setting}", suggested)

    def setting(self, name: str) -> Entry[Any]:
        """New with each load, so that old values still coming from the browser are ignored."""
        loaded = getattr(self.set_up.value.recipe, name)
        return Entry(f"set_{name}_{self.loads.value}", str(loaded) if name == "task" else loaded)

    def form_field(self, what: Literal["rate", "further", "name"], run: Run) -> Entry[Any]:
        return Entry(f"{what}_{run.id}", None)

    def report(self, key: str) -> Entry[dict[str, Any]]:
        """What the component or the table with this key has sent."""
        return Entry(key, {})

    def linked(self, page: str) -> list[Linked[Any]]:
        entries = (*vars(Session).values(), *self.holds.values())
        return [one for one in entries if isinstance(one, Linked) and one.page in (None, page)]

    def kept(self) -> dict[str, Any]:
        entries = st.session_state.to_dict().items()
        return {key: value for key, value in entries if key.startswith(_KEPT)}

    def restore(self, stored: dict[str, Any]) -> None:
        for key, value in stored.items():
            st.session_state.setdefault(key, value)

    def leave_embedded_link(self) -> None:
        embedding = EMBEDDING.value
        EMBEDDING.set(None)  # which is read far faster than a key that is missing
        if embedding:
            for key in [key for key in st.session_state if str(key).startswith(embedding.prefix)]:
                del st.session_state[key]

    def forget_all(self) -> None:
        st.session_state.clear()


session = Session()
