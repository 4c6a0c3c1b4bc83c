"""A set that is being worked on, as an SQLite file. Each change is stored as it is made."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from seqmnist.arrays import Array, Pixels
from seqmnist.errors import UserError
from seqmnist.ink.canvas import TAP_SIZE
from seqmnist.ink.field import SIDE
from seqmnist.ink.look import Look
from seqmnist.sets.labelled import Labelled, Limits
from seqmnist.sets.names import class_name, in_brief

FORMAT = 1
# What a student sees of a pool is their own drawings. The owner has no `writer`, and sees all.
_VISIBLE = "(:writer = '' OR writer = :writer)"


class Symbol(NamedTuple):
    id: int
    name: str
    examples: int
    free: int  # those outside any test or validation part that the set came with


class Thumbnail(NamedTuple):
    id: int
    writer: str
    pixels: Pixels


@dataclass(frozen=True)
class Summary:
    given_title: str
    look: Look
    is_pool: bool
    edits: int
    run: str
    edits_at_run: int
    symbols: tuple[Symbol, ...]

    @property
    def examples(self) -> int:
        return sum(symbol.examples for symbol in self.symbols)


@dataclass(frozen=True)
class Collection:
    path: Path
    limits: Limits
    writer: str = ""  # a student, where this is the teacher's pool

    @classmethod
    def create(cls, path: Path, limits: Limits, found: Labelled, title: str = "") -> Self:
        """Whole, or not at all."""
        limits.check(len(found.names), len(found))
        draft = path.with_suffix(".draft")
        writers = (f"#{writer}" if writer else "" for writer in found.writers.tolist())
        rows = zip(
            (found.labels + 1).tolist(),
            found.parts.tolist(),
            writers,
            map(bytes, found.pixels),
            strict=True,
        )
        try:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            draft.unlink(missing_ok=True)
            with closing(sqlite3.connect(draft)) as db, db:
                db.executescript((files(__package__) / "collection.sql").read_text("utf-8"))
                db.execute(
                    "INSERT INTO facts (title, look) VALUES (?, ?)", (title, found.look.value)
                )
                db.executemany("INSERT INTO symbols VALUES (?, ?)", enumerate(found.names, 1))
                db.executemany(
                    "INSERT INTO examples (symbol, part, writer, pixels) VALUES (?, ?, ?, ?)", rows
                )
            draft.replace(path)
        except (OSError, sqlite3.Error) as error:
            with suppress(OSError):
                draft.unlink()
            raise UserError(f"The set could not be stored ({error}). Free some space.") from None
        return cls(path, limits)

    @property
    def id(self) -> str:
        return self.path.stem

    def is_pool(self) -> bool:
        with self._reading() as db:
            return bool(db.execute("SELECT is_pool FROM facts").fetchone()[0])

    def title(self) -> str:
        """Its own, or else its first symbols."""
        with self._reading() as db:
            (title,) = db.execute("SELECT title FROM facts").fetchone()
            names = [name for (name,) in db.execute("SELECT name FROM symbols ORDER BY id")]
        return title or in_brief(names) or "No symbols"

    def summary(self) -> Summary:
        with self._reading() as db:
            title, look, is_pool, *more = db.execute("SELECT * FROM facts").fetchone()
            symbols = self._run(
                db,
                "SELECT symbols.id, name, count(symbol), count(nullif(part = 0, 0)) FROM symbols "
                f"LEFT JOIN examples ON symbol = symbols.id AND {_VISIBLE} GROUP BY 1 ORDER BY 1",
            )
            edits, run, edits_at_run = more
            return Summary(
                title,
                Look(look),
                bool(is_pool),
                edits,
                run,
                edits_at_run,
                tuple(map(Symbol._make, symbols)),
            )

    def writers(self) -> set[str]:
        with self._reading() as db:
            found = self._run(db, f"SELECT DISTINCT writer FROM examples WHERE {_VISIBLE}")
            return {writer for (writer,) in found}

    def thumbnails(self, symbol: int, count: int, skipped: int = 0) -> list[Thumbnail]:
        """The newest, but for those `skipped`, in the order in which they came."""
        ids = f"SELECT id FROM examples WHERE symbol = :symbol AND {_VISIBLE} ORDER BY id DESC"
        page = f"{ids} LIMIT :count OFFSET :skipped"
        query = f"SELECT id, writer, pixels FROM examples WHERE id IN ({page}) ORDER BY id"
        with self._reading() as db:
            rows = self._run(db, query, symbol=symbol, count=count, skipped=skipped)
            return [Thumbnail(id, writer, _as_pixels(pixels)[0]) for id, writer, pixels in rows]

    def labelled(self) -> Labelled:
        pixels, facts, writers = bytearray(), [], {"": 0}
        with self._reading() as db:
            (look,) = db.execute("SELECT look FROM facts").fetchone()
            names = dict(db.execute("SELECT id, name FROM symbols ORDER BY id"))
            labels = {symbol: label for label, symbol in enumerate(names)}
            query = (
                f"SELECT symbol, part, writer, pixels FROM examples WHERE {_VISIBLE} ORDER BY id"
            )
            for symbol, part, writer, own in self._run(db, query):
                pixels += own
                facts.append((labels[symbol], part, writers.setdefault(writer, len(writers))))
        columns = np.array(facts, np.int32).reshape(-1, 3).T
        return Labelled(tuple(names.values()), Look(look), _as_pixels(pixels), *columns)

    def keep(self, token: str, symbol: int, strokes: Sequence[Array]) -> None:
        """Strokes from the canvas become an example."""
        with self._editing() as db:
            if db.execute("SELECT 1 FROM examples WHERE token = ?", (token,)).fetchone():
                return
            (look,) = db.execute("SELECT look FROM facts").fetchone()
            (count,) = self._run(db, f"SELECT count(*) FROM examples WHERE {_VISIBLE}").fetchone()
            self.limits.check(pictures=count + 1)
            pixels = bytes(Look(look).of_strokes(strokes, TAP_SIZE))
            db.execute(
                "INSERT INTO examples (symbol, writer, token, pixels) VALUES (?, ?, ?, ?)",
                (symbol, self.writer, token, pixels),
            )

    def take_back(self, token: str) -> None:
        self._edit(f"DELETE FROM examples WHERE token = :token AND {_VISIBLE}", token=token)

    def remove(self, example: int) -> tuple[object, ...] | None:
        """Gives what `put_back` takes."""
        which = f"FROM examples WHERE id = :id AND {_VISIBLE}"
        with self._editing() as db:
            row: tuple[object, ...] | None = self._run(
                db, f"SELECT * {which}", id=example
            ).fetchone()
            self._run(db, f"DELETE {which}", id=example)
        return row

    def put_back(self, row: tuple[object, ...]) -> None:
        with self._editing() as db:
            db.execute("INSERT OR IGNORE INTO examples VALUES (?, ?, ?, ?, ?, ?)", row)

    def remove_all_by_writer_of(self, example: int) -> None:
        theirs = "SELECT writer FROM examples WHERE id = :id AND writer != ''"
        self._edit(f"DELETE FROM examples WHERE writer IN ({theirs}) AND {_VISIBLE}", id=example)

    def relabel(self, example: int, symbol: int) -> None:
        change = f"UPDATE examples SET symbol = :symbol WHERE id = :id AND {_VISIBLE}"
        self._edit(change, id=example, symbol=symbol)

    def add_symbols(self, names: Sequence[str]) -> None:
        self._check_owner()
        with self._editing() as db:
            db.executemany(
                "INSERT OR IGNORE INTO symbols (name) VALUES (?)",
                [(class_name(one),) for one in names],
            )
            self.limits.check(classes=db.execute("SELECT count(*) FROM symbols").fetchone()[0])

    def rename_symbol(self, symbol: int, typed: str) -> None:
        self._check_owner()
        name = class_name(typed)
        if any(one.name == name and one.id != symbol for one in self.summary().symbols):
            raise UserError(f"There is a “{name}” already.")
        self._edit("UPDATE symbols SET name = :name WHERE id = :id", id=symbol, name=name)

    def remove_symbol(self, symbol: int) -> None:
        """With its examples."""
        self._check_owner()
        self._edit("DELETE FROM symbols WHERE id = :id", id=symbol)

    def set_pool(self, is_pool: bool) -> None:
        self._check_owner()
        with self._transaction("IMMEDIATE") as db:
            db.execute("UPDATE facts SET is_pool = ?", (is_pool,))

    def set_run(self, run_id: str, edits: int) -> None:
        self._check_owner()
        with self._transaction("IMMEDIATE") as db:
            db.execute("UPDATE facts SET run = ?, edits_at_run = ?", (run_id, edits))

    def delete(self) -> None:
        self._check_owner()
        self.path.unlink(missing_ok=True)

    def _check_owner(self) -> None:
        if self.writer:
            raise UserError("Only the teacher can change that.")

    def _run(self, db: sqlite3.Connection, sql: str, **values: object) -> sqlite3.Cursor:
        return db.execute(sql, {"writer": self.writer, **values})

    def _edit(self, sql: str, **values: object) -> None:
        with self._editing() as db:
            self._run(db, sql, **values)

    def _reading(self) -> AbstractContextManager[sqlite3.Connection]:
        return self._transaction("DEFERRED")

    @contextmanager
    def _editing(self) -> Iterator[sqlite3.Connection]:
        with self._transaction("IMMEDIATE") as db:
            yield db
            if db.total_changes:
                db.execute("UPDATE facts SET edits = edits + 1")

    @contextmanager
    def _transaction(self, kind: str) -> Iterator[sqlite3.Connection]:
        address = f"{self.path.absolute().as_uri()}?mode=rw"  # which never makes a file
        try:
            with closing(sqlite3.connect(address, timeout=30, uri=True)) as db, db:
                if db.execute("PRAGMA user_version").fetchone()[0] > FORMAT:
                    raise UserError(f"The set {self.path.name} needs a newer seqmnist.")
                db.executescript(
                    f"PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; BEGIN {kind}"
                )
                yield db
        except sqlite3.IntegrityError:
            raise UserError("That symbol has just been removed.") from None
        except sqlite3.Error as error:
            raise UserError(f"The set {self.path.name} cannot be used ({error}).") from None


def _as_pixels(content: bytes | bytearray) -> Pixels:
    return np.frombuffer(content, np.uint8).reshape(-1, SIDE, SIDE)
