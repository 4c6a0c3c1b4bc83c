import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from seqmnist.errors import UserError
from seqmnist.runs import limits
from seqmnist.runs.desk import Desk
from seqmnist.runs.shelf import Shelf
from seqmnist.sets.labelled import Labelled
from seqmnist.sets.npz import whole_set
from seqmnist.sets.versions import Version
from tests.sets.making import NAMES, content, drawn, folder, read, strokes

STORED = Path(__file__).parent / "stored"


@pytest.fixture
def pool():
    """The teacher's view of it, and two students', who have each drawn a 三."""
    made = Shelf(Desk(None)).create(Labelled.empty(NAMES))
    made.set_pool(True)
    views = [Shelf(Desk(None, owner)).open(made.id) for owner in ("ana", "ben")]
    for seed, view in enumerate(views):
        view.keep(view.writer, 3, strokes("三", seed))
    return made, *views


def counts(collection):
    return {
        symbol.name: symbol.examples for symbol in collection.summary().symbols if symbol.examples
    }


def test_edits_go_by_id_and_a_drawing_that_is_sent_twice_is_kept_once():
    made = Shelf(Desk(None)).create(drawn(2))
    for _ in range(2):
        made.keep("token", 3, strokes("三", 9))
        made.remove(1)
        made.relabel(4, 2)
    made.rename_symbol(2, " two  bars ")
    assert (counts(made), made.summary().edits > 0) == ({"two bars": 3, "三": 3}, True)
    with pytest.raises(UserError, match="“三” already"):
        made.rename_symbol(2, "三")
    made.remove_symbol(3)
    made.add_symbols(["new"])
    with pytest.raises(UserError, match="just been removed"):
        made.keep("late", 3, strokes("三", 9))
    assert counts(made) == {"two bars": 3}


def test_a_student_sees_and_changes_only_their_own_drawings_in_an_open_pool(pool):
    teachers, anas, bens = pool
    (of_ben,) = bens.thumbnails(3, 10)
    for harm in (anas.remove, anas.remove_all_by_writer_of, lambda one: anas.relabel(one, 1)):
        harm(of_ben.id)
    anas.take_back("ben")
    for refused in (anas.delete, lambda: anas.remove_symbol(3), lambda: anas.set_pool(False)):
        with pytest.raises(UserError, match="Only the teacher"):
            refused()
    assert (counts(teachers), counts(anas), len(anas.labelled())) == ({"三": 2}, {"三": 1}, 1)
    assert b"ana" not in whole_set(teachers.labelled())
    teachers.remove_all_by_writer_of(of_ben.id)
    assert (counts(anas), counts(bens)) == ({"三": 1}, {})
    teachers.set_pool(False)
    assert Shelf(Desk(None, "ana")).collections() == {}


def test_a_class_draws_at_once_and_loses_nothing(pool):
    def draw(seat):
        view = Shelf(Desk(None, f"seat{seat}")).open(pool[0].id)
        for number in range(2):
            view.keep(f"{seat} {number}", 2, strokes("é", number))

    with ThreadPoolExecutor(30) as seats:
        list(seats.map(draw, range(30)))
    assert counts(pool[0])["é"] == 60


def test_a_students_own_sets_are_private_and_limited(pool, monkeypatch):
    monkeypatch.setattr(limits, "SETS", 1)
    monkeypatch.setattr(limits, "POOLED", limits.SET._replace(pictures=1))
    shelf = Shelf(Desk(None, "ana"))
    own = shelf.create(drawn(2))
    assert all(own.id not in Shelf(Desk(None, other)).collections() for other in ("", "ben"))
    with pytest.raises(UserError, match="1 sets each"):
        shelf.create(drawn(2))
    with pytest.raises(UserError, match="limit of 30 classes"):
        own.add_symbols(list(map(str, range(28))))
    with pytest.raises(UserError, match="limit of 1 pictures"):
        shelf.open(pool[0].id).keep("more", 1, strokes("é", 0))
    assert len(own.summary().symbols) == 3


@pytest.mark.parametrize("each", [0, 5])
def test_a_downloaded_set_opens_as_the_same_set(tmp_path, each):
    made = Shelf(Desk(None)).create(drawn(each) if each else Labelled.empty(NAMES))
    made.add_symbols(["0", "not drawn yet"])
    before = made.labelled()
    after, _ = read(folder(tmp_path, {"set.npz": whole_set(before)}) / "set.npz")
    assert (after.names, content(after)) == (before.names, content(before))
    assert not each or Version.of(after)[0].id == Version.of(before)[0].id


def test_sets_stored_in_format_1_open_whole(home):
    shutil.copytree(STORED / "home", home)
    stored = Shelf(Desk(None)).open("format1")
    downloaded, _ = read(STORED / "format1.npz")
    assert counts(stored) == dict.fromkeys(NAMES, 5)
    assert content(stored.labelled()) == content(downloaded)
    with closing(sqlite3.connect(stored.path)) as db:
        db.execute("PRAGMA user_version = 2")
    with pytest.raises(UserError, match="newer seqmnist"):
        stored.summary()
