"""One setting: what it allows, and how its values are read from what people type."""

import re
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Self, get_args

from annotated_types import Ge, Le
from pydantic import TypeAdapter
from pydantic.fields import FieldInfo

from seqmnist.errors import UserError, listed

_SWITCH = TypeAdapter(bool)
_DOTTED_THOUSANDS = re.compile(r"[1-9]\d{0,2}(\.\d{3})+")
_GROUPED = re.compile(r"(?<![\d.])[1-9]\d{0,2}(?:[, ]\d{3}(?![\d.]))+")


class SettingError(UserError):
    """Files and flags know a setting by its name, and pages by its title."""

    def __init__(self, setting: "Setting", problem: str) -> None:
        super().__init__(f"{setting.name} {problem}")
        self.titled = f"{setting.title} {problem}"


@dataclass(frozen=True)
class Setting:
    """What a widget or a flag needs to know of one field of `Recipe`."""

    name: str
    title: str
    help: str
    kind: type
    choices: tuple[str, ...] = ()
    low: Any = None
    high: Any = None
    examples: tuple[Any, ...] = ()

    @classmethod
    def of(cls, name: str, field: FieldInfo) -> Self:
        extra: Any = field.json_schema_extra or {}
        choices = get_args(field.annotation) or tuple(extra.get("enum", ()))
        return cls(
            name=name,
            title=str(field.title),
            help=str(field.description),
            kind=str if choices else type(field.default),
            choices=choices,
            low=next((limit.ge for limit in field.metadata if isinstance(limit, Ge)), None),
            high=next((limit.le for limit in field.metadata if isinstance(limit, Le)), None),
            examples=tuple(field.examples or ()),
        )

    @property
    def allowed(self) -> str:
        if self.kind in (str, bool):
            return listed(self.choices or ("true", "false"))
        if self.kind is int:
            return f"a whole number from {self.low} to {self.high}"
        return f"a number from {f'{self.low:f}'.rstrip('0').rstrip('.')} to {self.high:g}"

    @property
    def suggested(self) -> str:
        """Values to try, as they would be typed."""
        return ", ".join(map(str, self.examples or self.choices or ("false", "true")))

    def read(self, given: object) -> Any:
        text = str(given).strip().lower()
        if self.kind is int and _DOTTED_THOUSANDS.fullmatch(text):
            raise SettingError(
                self, f"{text} could be read in two ways. Write a thousand as 1000, with no dot."
            )
        value = self._value(text)
        if value is None:
            raise SettingError(self, f"must be {self.allowed}, not {text[:40] or 'empty'}.")
        return value

    def read_list(self, typed: str) -> list[Any]:
        """Values with commas or spaces between. Between semicolons, a comma is a decimal one."""
        text = typed.strip()
        if ";" in text:
            unclear = re.search(r"(?<![\d.])[1-9]\d*,\d{3}(?!\d)", text) is not None
            items = text.replace(",", ".").replace(";", " ").split()
        else:
            items = text.replace(",", " ").split()
            hides = self._hides_thousands if self.kind is int else self._hides_decimals
            unclear = any(re.fullmatch(r"0\d+", item) for item in items) or hides(text)
        if unclear:
            raise SettingError(
                self,
                f"values {text[:40]!r} could be read in two ways, since a comma or a space may "
                "be part of a number. Write numbers like 0.01 and 1500, from small to large.",
            )
        return [self.read(item) for item in items]

    def _value(self, text: str) -> Any:
        if self.choices:
            return text if text in self.choices else None
        with suppress(ValueError):
            if self.kind is bool:
                return _SWITCH.validate_python(text)
            number = float(text)
            if self.low <= number <= self.high and self.kind(number) == number:
                return self.kind(number)
        return None

    def _hides_thousands(self, text: str) -> bool:
        """1,500,2,500 may be two values, while 100,200,300 is plainly three."""
        apart = _numbers(text)
        joined = _numbers(_GROUPED.sub(lambda one: re.sub("[, ]", "", one[0]), text))
        if not 1 < len(joined) < len(apart) or max(joined) > self.high:
            return False
        if not _in_order(apart):
            return joined == sorted(joined) or min(apart) < 100
        return _unevenly_spaced(text) and (joined == sorted(joined) or apart[0] < 10)

    def _hides_decimals(self, text: str) -> bool:
        """0,1, 0,25 and 0,1,0,25 may be two values, while 0,1,3 is plainly three."""
        could_join = re.search(r"(?<![\d.-])\d+,\d+(?![\d.e])", text) is not None
        return could_join and (_unevenly_spaced(text) or not _in_order(_numbers(text)))


def _numbers(text: str) -> list[float]:
    return [float(one) for one in re.findall(r"-?\d*\.?\d+(?:[eE]-?\d+)?", text)]


def _in_order(numbers: list[float]) -> bool:
    return len({(a < b, a > b) for a, b in pairwise(numbers)}) == 1


def _unevenly_spaced(text: str) -> bool:
    return len(set(re.findall(r"[, ]+", text.strip(", ")))) > 1
