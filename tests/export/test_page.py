import json
import re

from starlette.datastructures import QueryParams

from seqmnist.cli.main import main
from seqmnist.export.opening import open_desk
from seqmnist.export.page import model_page
from seqmnist.paths import STATIC
from seqmnist.server.downloads import _file


def contents(page):
    return json.loads(re.search(r'"application/json">(.*?)</script>', page, re.DOTALL)[1])


def test_small_is_under_two_megabytes_and_made_of_the_apps_modules(tmp_path):
    file = tmp_path / "page.HTML"
    assert main(["export", "small", str(file)]) == 0
    assert file.stat().st_size < 2_000_000
    modules = contents(file.read_text("utf-8"))["modules"]
    for name in ("tape.js", "pad.js", "cells/gru.js"):
        after_its_imports = (STATIC / name).read_text("utf-8").rpartition('.js";\n')[2]
        assert modules[name].endswith(after_its_imports)


def test_nothing_that_is_made_of_the_users_drawings_is_in_it_unless_asked(own_model):
    plain, asked = (contents(model_page(own_model, with_drawings=ask))["data"] for ask in (0, 1))
    assert (plain["examples"], plain["readOut"], plain["creditsMnist"]) == ([], None, False)
    assert (len(asked["examples"]), bool(asked["readOut"])) == (3, True)


def test_only_the_flag_and_the_link_that_ask_for_them_add_the_drawings(own_model, tmp_path):
    file, found = tmp_path / "page.html", []
    for flags in ([], ["--with-drawings"]):
        main(["export", own_model.run.id, str(file), *flags])
        found.append(file.read_text("utf-8"))
    with open_desk() as desk:
        for more in ("", "&drawings=0", "&drawings=1"):
            found.append(_file(desk, "model.html", QueryParams(f"run=format6{more}"))[1].decode())
    assert [len(contents(page)["data"]["examples"]) for page in found] == [0, 3, 0, 0, 3]
