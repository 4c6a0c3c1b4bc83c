import shutil

from tests.sets.making import NAMES, SYMBOLS, drawn, folder, on_paper, png, strokes_file
from tests.sets.test_collection import STORED


def test_a_sweep_ranks_its_values_on_one_stored_set_that_outlasts_its_source(
    run, home, tmp_path, monkeypatch
):
    monkeypatch.setattr("seqmnist.runs.workers._MOST_WORKERS", 1)  # each takes seconds to start
    data = strokes_file(tmp_path / "mine.jsonl", range(60))
    data.write_text(data.read_text() + '\n{"label": "lonely", "strokes": [[[0, 0], [9, 9]]]}')
    flags = ["--data", data, "--steps", 100, "--units", 12, "--csv", tmp_path / "out.csv", "--json"]
    code, lines, told = run("sweep", "--vary", "learning-rate=0.00001,0.03", *flags)
    assert code == 0
    assert all(
        words in told for words in ("“lonely” has only one", "é (60), 三 (60)", "6 runs, about")
    )
    assert [line["settings"]["learning_rate"] for line in lines] == [0.03, 0.00001]
    assert lines[1]["within_spread"] is False
    assert len((tmp_path / "out.csv").read_text().splitlines()) == 7

    data.unlink()
    assert len(list(home.glob("sets/*.npz"))) == 1
    assert run("sweep", "--resume", lines[0]["sweep"], "--json")[1] == lines
    assert "only 15 validation drawings" in run("sweep", "--resume", lines[0]["sweep"])[1]
    newest = run("runs", "--json")[1][0]
    others = strokes_file(data, range(100, 110))
    _, (report,), _ = run("evaluate", others, "--model", newest["run"], "--json")
    assert (report["count"], tuple(report["by_digit"]), newest["test_count"]) == (30, NAMES, 18)
    assert report["accuracy"] > 0.9


def test_predict_gives_one_named_answer_for_each_picture_or_drawing(run, home, tmp_path):
    shutil.copytree(STORED / "home", home)
    files = {"paper.png": png(on_paper(SYMBOLS["三"])), "ready.png": png(drawn().pixels[1])}
    folder(tmp_path, files | {"blank.png": png(on_paper([]))})
    given = [
        *(tmp_path / name for name in (*files, "blank.png")),
        strokes_file(tmp_path / "pen", [20]),
    ]
    _, lines, _ = run("predict", *given, "--model", "format6", "--json")
    assert [line.get("label") for line in lines] == ["三", "é", None, *NAMES]
    assert {(line.get("digit"), line.get("unsure", False)) for line in lines} == {(None, False)}
    assert run("predict", given[0], "--model", "format6")[1].startswith(f"{given[0]}: 三 (")


def test_evaluate_counts_the_unreadable_as_wrong_and_skips_other_classes(run, home, tmp_path):
    shutil.copytree(STORED / "home", home)
    files = {
        "三/1.png": png(drawn().pixels[2]),
        "三/2.png": b"damaged",
        "四/1.png": png(drawn().pixels[0]),
    }
    _, (report,), told = run(
        "evaluate", folder(tmp_path / "set", files), "--model", "format6", "--json"
    )
    assert [report[key] for key in ("accuracy", "count", "unread", "skipped")] == [0.5, 2, 1, 1]
    assert "“四”" in told
