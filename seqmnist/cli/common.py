"""Flags and plumbing that several commands share."""

import argparse
from collections.abc import Callable, Sequence
from glob import glob
from pathlib import Path
from typing import Any

from seqmnist.cli.data import own_data
from seqmnist.errors import UserError, listed
from seqmnist.export.opening import model_named
from seqmnist.presets import PRESETS, on_own_data, usual_preset
from seqmnist.recipe import SETTINGS, Recipe
from seqmnist.runs.model import Model
from seqmnist.runs.shipped import shipped_runs
from seqmnist.sets.reading import KINDS

AddCommand = Callable[..., argparse.ArgumentParser]


def model_names() -> str:
    return listed([*shipped_runs(), "a run's id"])


def add_model_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--model",
        metavar="NAME",
        help=f"{model_names()}, or a run file (default: the best shipped)",
    )


def named_model(options: argparse.Namespace) -> Model | None:
    return model_named(options.model) if options.model else None


def expanded(names: Sequence[str]) -> list[str]:
    """Windows shells leave *.png to the program."""

    def matches(name: str) -> list[str]:
        return [] if Path(name).exists() else sorted(glob(name))  # noqa: PTH207

    return [match for name in names for match in matches(name) or [name]]


def write_file(name: str, content: bytes) -> None:
    try:
        Path(name).write_bytes(content)
    except OSError as error:
        raise UserError(f"{name} could not be written: {error.strerror}.") from None


def add_cluster_flag(parser: argparse.ArgumentParser, default: str | None = None) -> None:
    parser.add_argument(
        "--cluster",
        metavar="ADDRESS",
        default=default,
        help="train on this Dask scheduler's workers",
    )


def add_json_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON and nothing else")


def add_recipe_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--preset", choices=PRESETS, help="where to start from (default: quick, or the task's own)"
    )
    parser.add_argument(
        "--data",
        metavar="PATH",
        help=f"train on this: {KINDS}. With no --preset, the settings suit its size",
    )
    group = parser.add_argument_group("settings, which override the preset")
    for setting in SETTINGS.values():
        how: dict[str, Any] = {"help": setting.help}
        if setting.kind is bool:
            how["action"] = argparse.BooleanOptionalAction
        elif setting.choices:
            how |= {"choices": setting.choices, "type": str.lower}
        else:
            how |= {"metavar": "N", "help": f"{setting.help} From {setting.low} to {setting.high}."}
        group.add_argument(f"--{setting.name.replace('_', '-')}", **how)


def given_settings(options: argparse.Namespace) -> dict[str, Any]:
    return {name: value for name in SETTINGS if (value := getattr(options, name)) is not None}


def recipe_from(options: argparse.Namespace) -> Recipe:
    settings = given_settings(options)
    if options.data is None:
        return PRESETS[options.preset or usual_preset(options.task)].changed(**settings)
    if "task" in settings:
        raise UserError("--data is a task of its own, so leave --task out.")
    for name, typed in settings.items():  # before a long wait for the data
        SETTINGS[name].read(typed)
    return on_own_data(own_data(options.data), options.preset).changed(**settings)


def names_a_recipe(options: argparse.Namespace) -> bool:
    return bool(options.preset or options.data is not None)
