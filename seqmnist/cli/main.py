"""Parses the command line and hands over to one command."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from seqmnist.cli import evaluate, exchange, grade, listing, predict, serve, sweep, train, write
from seqmnist.errors import UserError


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}. See {self.prog} --help.\n")


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="seqmnist",
        description="Watch a recurrent network read. With no command, this starts the app.",
    )
    serve.add_options(parser)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for module in (train, sweep, predict, evaluate, write, listing, exchange, grade):
        module.add_commands(commands.add_parser)
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    # On Windows, redirected output is in a code page that lacks most of the world's letters.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    options = _parser().parse_args(arguments)
    try:
        return int(options.command(options) or 0)
    except UserError as error:
        print(f"seqmnist: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # as in `seqmnist runs | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
