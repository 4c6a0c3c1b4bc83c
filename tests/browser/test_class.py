import re
import zipfile

from playwright.sync_api import expect

from tests.browser.driver import (
    CLASS,
    PHONE,
    STROKES,
    Server,
    button,
    codes,
    download,
    draw,
    expect_digit,
    go_to,
    join,
    text,
    verdict,
)


def row(teacher, name):
    return teacher.locator('[class*="st-key-row_"]', has_text=name)


def test_students_keep_their_own_work_and_the_teacher_can_halt_it(visit, tmp_path):
    with Server(tmp_path, *CLASS, workers=1) as server:
        code, own_link = codes(server)
        teacher = visit(own_link)
        expect(teacher.get_by_text(code, exact=True)).to_be_visible()
        expect(teacher.get_by_role("img", name="QR code")).to_be_visible()
        assert "code" not in teacher.url

        ana = visit(f"{server.url}/train?units=400&code={code}")
        join(ana, "Ana")
        button(ana, "Train").click()
        expect(text(ana, "the limit is 150,000 parameters")).to_be_visible()
        expect(ana.get_by_role("link", name="Class")).to_have_count(0)
        ana.goto(f"{server.url}/train?steps=20000")
        button(ana, "Train").click()
        expect(text(ana, "^Training ·")).to_be_visible()

        ben = visit(ana.url, PHONE)  # a copied link, with the run's id in it
        anas_run = re.search(r"run=\w+", ben.url)[0]
        for typed in ("wrong", code.lower()):
            join(ben, "Ben", typed)
        expect(text(ben, "and watch the curve climb")).to_be_visible()
        assert ben.request.get(f"{server.url}/seqmnist/download/model.csv?{anas_run}").status == 404
        button(ben, "Train").click()

        expect(text(teacher, "2 joined · 2 training")).to_be_visible()
        button(teacher, "Pause all").click()
        expect(text(ana, "The teacher has paused")).to_be_visible()
        button(teacher, "Resume all").click()
        expect(text(ana, "^Training ·")).to_be_visible()
        places = [row(teacher, name).bounding_box() for name in ("Ana", "Ben")]
        button(teacher, "Pause all").click()
        expect(text(ana, "The teacher has paused")).to_be_visible()
        button(row(teacher, "Ana"), "Stop").click()
        expect(text(ana, "The teacher stopped")).to_be_visible()
        button(teacher, "Resume all").click()
        expect(button(ana, "Resume")).to_have_count(0)
        expect(row(teacher, "Ana")).to_contain_text("stopped")
        assert [row(teacher, name).bounding_box() for name in ("Ana", "Ben")] == places

        button(ana, "Download").click()  # while Ben's page polls
        assert "run.json" in zipfile.ZipFile(download(ana, "The whole run")).namelist()
        expect(row(teacher, "Ben")).to_contain_text("training")

        teacher.goto(own_link.replace("127.0.0.1", "localhost").replace("/class", "/train"))
        text(teacher, "Share these settings").click()
        expect(teacher.locator("code")).to_have_text(f"{server.url}/train")
        for page in (teacher, ana, ben):
            page.close()
    assert "Traceback" not in server.log.read_text()


def test_a_seat_outlasts_a_restart_and_stays_with_its_student(visit, tmp_path):
    with Server(tmp_path, *CLASS, workers=1) as server:
        code, own_link = codes(server)
        teacher, page = visit(own_link), visit(f"{server.url}/?code={code}")
        join(page, "Ana")
        draw(page, STROKES[7])
        expect_digit(page, 7)
        expect(teacher.get_by_text(code, exact=True)).to_be_visible()
    expect(teacher.get_by_text(code, exact=True)).to_be_hidden()

    with Server(tmp_path, *CLASS, port=server.port, workers=1) as server:
        code, own_link = codes(server)
        expect(text(teacher, "shown in the terminal")).to_be_visible()
        expect(text(page, "Type the new code")).to_be_visible()
        join(page, "Ana", code)
        expect_digit(page, 7)
        page.get_by_role("button", name="Ana").click()
        key = text(page, "Your key is").inner_text().split()[-1]
        button(page, "Leave").click()
        join(page, "Ben", code)
        expect(verdict(page)).to_contain_text("An example")
        go_to(page, "Inside")
        expect(text(page, "An example")).to_be_visible()

        teacher.goto(own_link)
        button(teacher, "Look up a student's key").click()
        teacher.get_by_role("combobox", name="Student").click()
        teacher.get_by_role("option", name="Ana").click()
        expect(teacher.locator("code")).to_have_text(key)
        elsewhere = visit(f"{server.url}/?code={code}")
        join(elsewhere, "Ana", key=key)
        expect_digit(elsewhere, 7)
        for one in (teacher, page, elsewhere):
            one.close()
    assert "Traceback" not in server.log.read_text()
