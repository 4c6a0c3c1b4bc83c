import json
import shutil
from contextlib import redirect_stdout

import pytest

from seqmnist.cli.main import main
from tests.browser.driver import STROKES, number_strokes
from tests.ink.sheets import paper, write, write_number


@pytest.fixture
def stored(home, scheduler, finished):
    shutil.copytree(scheduler.store.folder(finished.id), home / "runs" / finished.id)
    return finished


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["train", "--units", "0"], "units"),
        (["train", "--learning-rate", "fast"], "learning_rate"),
        (["train", "--cell", "cnn"], "--cell"),
        (["train", "--hat"], "--hat"),
        (["train", "--name", " "], "name"),
        (["train", "--resume", "nothing"], "no run"),
        (["evaluate", "--model", "nothing"], "no run"),
        (["export", "gru", "model.onnx"], ".keras"),
        (["export", "gru", "no/such/folder.py"], "could not be written"),
        (["import", __file__], "not a seqmnist run"),
        (["sweep", "--vary", "units=8"], "two different"),
        (["sweep", "--vary", "forget-bias=0,1"], "no such setting"),
        (["sweep", "--vary", "steps=1,500,2,500"], "two ways"),
        (["sweep", "--vary", "task=digits,numbers"], "cannot vary the task"),
        (["train", "--task", "numbers", "--cell", "attention"], "any length"),
        (["predict", "x.png", "--model", "writer"], "reads none"),
        (["write", "out", "--model", "gru"], "cannot write"),
        (["write", "out", "--temperature", "0"], "temperature must be a number from 0.1 to 2"),
        (["write", "out", "--count", "0"], "count"),
        (["write", "out", "--seed", ""], "seed"),
        (["write", __file__], "could not be made"),
        (["train", "--data", "nowhere"], "nowhere: No such file"),
        (["train", "--data", "x", "--task", "numbers"], "leave --task out"),
        (["train", "--data", "x", "--resume", "y"], "keeps its recipe"),
        (["export", "gru", "data.npz"], "no data of its own"),
        (["export", "gru", "model.keras", "--author", "Ana"], "Only a .seqmnist"),
        (["evaluate", "--model", "gone.seqmnist"], "gone.seqmnist: No such file"),
        (["evaluate", "--model", __file__], "not a seqmnist run"),
        (["grade", "nowhere"], "not a folder"),
        (["grade", ".", "--lesson", "gates"], "These have one: smallest"),
        (["--port", "70000"], "--port"),
    ],
)
def test_a_mistake_gets_one_clear_line(run, arguments, cause):
    code, out, error = run(*arguments)
    assert (code != 0, out, error.count("\n")) == (True, "", 1)
    assert cause in error


def test_predict_reads_every_file_in_order_and_reports_each_failure(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(paper(), 4).save("IMG 1.DAT", "JPEG")
    paper().save("blank.png")
    (tmp_path / "notes.png").write_text("not a picture")
    (tmp_path / "pen.jsonl").write_text(
        "\n".join(json.dumps({"strokes": STROKES[d]}) for d in (7, 0))
    )
    code, lines, _ = run(
        "predict", "./IMG 1.DAT", "blank.png", "notes.png", "gone.png", "pen.jsonl", "--json"
    )
    assert code == 1
    assert [line.get("digit") for line in lines] == [4, None, None, None, 7, 0]
    assert lines[0]["source"] == "./IMG 1.DAT"
    assert (len(lines[0]["rows"]), lines[0]["rows"][-1]) == (28, 4)
    assert [line["error"][:10] for line in lines[1:4]] == ["No ink was", "This is no", "No such fi"]
    assert run("predict", "pen.jsonl")[0] == 0


def test_evaluate_agrees_with_the_runs_own_figure(run, stored):
    _, (report,), _ = run("evaluate", "--model", stored.id, "--json")
    assert (report["accuracy"], report["count"]) == (stored.result.test.accuracy, 10_000)


def test_evaluate_counts_an_unreadable_picture_as_wrong(run, tmp_path):
    for name, sheet in {
        "2_a": write(paper(), 2),
        "7_a": write(paper(), 7),
        "1_a": write(paper(), 7),
        "3_a": paper(),
    }.items():
        sheet.save(tmp_path / f"{name}.png")
    _, (report,), error = run("evaluate", tmp_path, "--json")
    assert (report["accuracy"], report["count"], report["unread"]) == (0.5, 4, 1)
    assert report["by_digit"] == {"1": 0, "2": 1, "3": 0, "7": 1}
    assert report["confusions"] == [{"label": 1, "guess": 7, "count": 1}]
    assert "3_a.png: No ink" in error
    assert "1 read as 7" in run("evaluate", tmp_path)[1]


def test_runs_lists_the_good_beside_the_damaged(run, stored, home):
    for name, file in (("broken", "run.json"), ("hollow", f"checkpoint-{stored.step}.npz")):
        shutil.copytree(home / "runs" / stored.id, home / "runs" / name)
        (home / "runs" / name / file).write_text("{")
    _, lines, error = run("runs", "--json")
    statuses = {line["run"]: line["status"] for line in lines}
    assert statuses == {stored.id: "finished", "broken": "damaged", "hollow": "damaged"}
    assert "broken is damaged" in error
    assert stored.id in run("runs")[1]


def test_an_exported_run_can_be_imported(run, stored, tmp_path):
    assert run("export", stored.id, tmp_path / "A.SEQMNIST")[0] == 0
    assert run("import", tmp_path / "A.SEQMNIST")[0] == 0
    assert [line["test_accuracy"] for line in run("runs", "--json")[1]] == [
        stored.result.test.accuracy
    ] * 2


def test_evaluate_refuses_labels_that_could_mean_two_things(run, tmp_path):
    (tmp_path / "week" / "1").mkdir(parents=True)
    write(paper(), 7).save(tmp_path / "week" / "1" / "7_x.png")
    code, out, error = run("evaluate", tmp_path)
    assert (code, out, "7_x.png is ambiguous" in error) == (1, "", True)


def test_predict_works_as_windows_calls_it(tmp_path, monkeypatch):
    """Its shell expands no *, and redirected output is in a code page."""
    monkeypatch.chdir(tmp_path)
    for name, digit in (("七.png", 7), ("a[1].png", 2)):
        write(paper(), digit).save(name)
    with open("out.txt", "w", encoding="cp1252") as out, redirect_stdout(out):  # noqa: PTH123
        assert main(["predict", "*.png", "a[1].png"]) == 0
    lines = (tmp_path / "out.txt").read_text("cp1252").splitlines()
    assert [line.split(" (")[0] for line in lines] == [
        "a[1].png: 2",
        "\\u4e03.png: 7",
        "a[1].png: 2",
    ]


def test_predict_hands_numbers_over_and_says_who_answered_and_on_which_line(run, tmp_path):
    sheet = write_number(paper(), "407", scale=0.5, pen=5)
    write_number(sheet, "2", (30, 250), scale=0.5, pen=5).save(tmp_path / "two.png")
    records = [number_strokes("31"), [[(0, 0), (80, 100)], [(80, 0), (0, 100)]]]
    (tmp_path / "pen.jsonl").write_text("\n".join(json.dumps({"strokes": one}) for one in records))
    code, lines, _ = run(
        "predict", tmp_path / "two.png", tmp_path / "pen.jsonl", "--model", "rnn", "--json"
    )
    found = [(one["label"], one["model"], one["line_of_writing"], one.get("line")) for one in lines]
    assert (code, found[:-1]) == (
        0,
        [
            *[(digit, "numbers", 1, None) for digit in "407"],
            ("2", "rnn", 2, None),
            *[(digit, "numbers", 1, 1) for digit in "31"],
        ],
    )
    assert [one["unsure"] for one in lines] == [False] * 6 + [True]
    assert all(one["rows"][-1] == one["digit"] for one in lines)
    words = run("predict", tmp_path / "pen.jsonl")[1].splitlines()
    assert ("by the number reader" in words[0], "may not be a digit" in words[-1]) == (True, True)


def test_evaluate_wants_the_whole_number(run, tmp_path):
    records = [("407", "407"), (40, "407"), ("27", "21"), (3, "3")]
    lines = [json.dumps({"label": label, "strokes": number_strokes(ink)}) for label, ink in records]
    (tmp_path / "pen.jsonl").write_text("\n".join(lines))
    write_number(paper(), "12").save(tmp_path / "12_x.png")
    _, (report,), _ = run("evaluate", tmp_path, "--json")
    assert (report["accuracy"], report["count"], report["wrong_and_sure"]) == (0.6, 5, 0.4)
    assert report["confusions"] == [{"label": 7, "guess": 1, "count": 1}]


def test_write_saves_digits_by_its_seed_and_overwrites_nothing(run, tmp_path):
    folder = tmp_path / "new" / "digits"
    for seed in (0, 0, 1):
        assert run("write", folder, "--count", 10, "--seed", seed)[0] == 0
    files = [file.read_bytes() for file in sorted(folder.iterdir())]
    assert (len(files), files[:10] == files[10:20], files[:10] == files[20:]) == (30, True, False)
    lines = run("predict", *folder.iterdir(), "--json")[1]
    assert sum(not line["unsure"] for line in lines) > 18
