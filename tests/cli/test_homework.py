import csv
import json
import shutil
import zipfile

import pytest

from seqmnist.export.run_file import pack_run
from seqmnist.network.weights import parameter_count
from seqmnist.paths import ROOT
from seqmnist.runs.desk import Desk
from tests.browser.driver import STROKES
from tests.common import TINY

GOAL = '+++\ntitle = "T"\ngoal = { accuracy = 0.6, at_most = { steps = 600 } }\n+++\n'


def with_record(source, target, change):
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(target, "w") as new:
        for name in old.namelist():
            content = old.read(name)
            new.writestr(name, change(content.decode()) if name == "run.json" else content)


@pytest.fixture
def handed_in(tmp_path, scheduler, finished):
    (folder := tmp_path / "in" / "ben").mkdir(parents=True)
    ana = folder.parent / "ana.seqmnist"
    ana.write_bytes(pack_run(Desk(scheduler), finished.id, " =Ana\x1b "))

    def flattered(text):
        record = json.loads(text)
        record["result"]["validation_accuracy"] = 1
        return json.dumps(record | {"author": "Ben"})

    with_record(ana, folder / "homework (1).zip", flattered)
    (folder.parent / "broken.seqmnist").write_bytes(ana.read_bytes()[:-200])
    shutil.copy(ROOT / "tests/runs/stored/format1.seqmnist", folder.parent / "old.SEQMNIST")
    for clutter in ("notes.pdf", "._ana.seqmnist"):
        (folder.parent / clutter).write_text("no run")
    return folder.parent


def test_grade_scores_each_file_from_its_weights_and_notes_copies(run, handed_in, finished, home):
    (home / "lessons").mkdir(parents=True)
    (home / "lessons" / "1-mine.md").write_text(GOAL)
    out = handed_in.parent / "marks.csv"
    code, lines, said = run("grade", handed_in, "--json", "--lesson", "mine", "--csv", out)
    ana, ben, broken, old = lines
    assert (code, set(broken)) == (1, {"source", "error"})
    assert (ana["author"], ana["same_as"], ana["meets_goal"]) == ("=Ana", None, True)
    assert (ben["author"], ben["same_as"], old["same_as"]) == ("Ben", ana["source"], None)
    assert ben["validation_accuracy"] == pytest.approx(finished.validation_accuracy, abs=5e-4)
    assert ben["test_accuracy"] == pytest.approx(finished.result.test.accuracy, abs=5e-4)
    assert ana["parameters"] == parameter_count(TINY)
    assert ("no proof of copying" in said, "notes.pdf" in said, "._" in said) == (True, True, False)
    rows = list(csv.DictReader(out.read_text("utf-8-sig").splitlines()))
    assert [row["author"] for row in rows] == ["'=Ana", "Ben", "", ""]
    assert [row["copies"] for row in rows] == ["1", "1", "0", "0"]
    assert run("runs", "--json")[1] == []


def test_grade_says_why_a_file_misses_the_goal(run, handed_in):
    code, out, _ = run("grade", handed_in / "ben", "--lesson", "smallest")
    assert (code, "(Ben): GRU 12" in out, "misses the goal: Dropout must be 0" in out) == (
        0,
        True,
        True,
    )


def test_import_takes_several_files_and_keeps_their_authors(run, handed_in):
    code, out, error = run("import", handed_in / "[ab]*.seqmnist", handed_in / "old.SEQMNIST")
    assert (code, out.count("Stored as run"), "broken.seqmnist" in error) == (1, 2, True)
    old, ana = run("runs", "--json")[1]
    assert (ana["author"], old["author"]) == ("=Ana", "")
    for flags, author in (([], "=Ana"), (["--author", "Zoë"], "Zoë")):
        run("export", ana["run"], handed_in / "again.seqmnist", *flags)
        record = zipfile.ZipFile(handed_in / "again.seqmnist").read("run.json")
        assert json.loads(record)["author"] == author


def test_a_run_file_is_a_model_without_being_stored(run, handed_in, finished):
    (pen := handed_in / "pen.jsonl").write_text(json.dumps({"strokes": STROKES[0]}))
    _, (line,), _ = run("predict", pen, "--model", handed_in / "ana.seqmnist", "--json")
    assert (line["label"], line["model"]) == ("0", finished.id)
    assert run("runs", "--json")[1] == []
