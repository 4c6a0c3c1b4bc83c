"""A run.json of any earlier format, brought up to today's."""

from contextlib import suppress
from typing import Any

_ALL_DIGITS = 55_000


def _from_format_1(stored: Any) -> None:
    """It mixed in generated digits even where the training digits were limited."""
    recipe = stored["plan"]["recipe"]
    if recipe["augment"] and recipe["train_size"] < _ALL_DIGITS:
        stored["plan"]["generated_anyway"] = True


def _from_format_2(stored: Any) -> None:
    """It knew no task but digits."""
    stored["plan"]["recipe"]["task"] = "digits"
    if result := stored["result"]:
        result["first_few_accuracy"] = result["first_digits_accuracy"]
        del result["first_digits_accuracy"]


def _from_format_3(stored: Any) -> None:
    """Its delay was always blank, and its gates started as in Keras."""
    stored["plan"]["recipe"] |= {"noise": 0, "gate_start": "keras"}


def _from_format_4(stored: Any) -> None:
    """Each answer in its strip was one class."""
    stored["strip"] = [[guess] for guess in stored["strip"]]


def _from_format_5(stored: Any) -> None:
    """Its task was always a name, which it still may be."""


def _from_format_6(stored: Any) -> None:
    """It named no author, which it still need not."""


_STEPS = (
    _from_format_1,
    _from_format_2,
    _from_format_3,
    _from_format_4,
    _from_format_5,
    _from_format_6,
)


def migrated(stored: Any) -> Any:
    for old, migrate in enumerate(_STEPS, 1):
        if isinstance(stored, dict) and stored.get("format") == old:
            with suppress(KeyError, TypeError):  # a damaged record is reported by its fields
                migrate(stored)
            stored = stored | {"format": old + 1}
    return stored
