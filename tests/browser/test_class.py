import re

from playwright.sync_api import expect

from tests.browser.driver import (
    PHONE,
    STROKES,
    Server,
    button,
    canvas_corner,
    draw,
    expect_digit,
    text,
)


def test_students_join_keep_their_own_work_and_the_teacher_can_stop_it(visit, tmp_path):
    with Server(tmp_path, "--class", "--host", "127.0.0.1") as server:
        printed = server.log.read_text()
        code = re.search(r"Join code: (\w+)", printed)[1]
        teacher = visit(server.url + re.search(r"private: http://[^/]+(\S+)", printed)[1])
        expect(teacher.get_by_text(code, exact=True)).to_be_visible()
        expect(teacher.get_by_role("img", name="QR code")).to_be_visible()
        assert "code" not in teacher.url

        first = visit(f"{server.url}/?code={code}")
        draw(first, STROKES[7])
        expect_digit(first, 7)
        first.reload()
        expect_digit(first, 7)
        canvas_corner(first)
        expect(first.get_by_role("link", name="Class")).to_have_count(0)

        first.goto(f"{server.url}/train?units=400")
        button(first, "Train").click()
        expect(text(first, "the limit is 150,000 parameters")).to_be_visible()
        first.goto(f"{server.url}/train?steps=20000")
        button(first, "Train").click()
        expect(text(first, "^Training ·")).to_be_visible()
        first.reload()
        expect(text(first, "^Training ·")).to_be_visible()

        second = visit(first.url, PHONE)  # a copied link, with the run's id in it
        assert "run=" in second.url
        for typed in ("wrong", code.lower()):
            second.get_by_label("Join code").fill(typed)
            button(second, "Join").click()
        expect(text(second, "and watch the curve climb")).to_be_visible()
        expect(second.get_by_role("spinbutton", name="Steps")).to_have_value("20000")
        expect(button(second, "Stop")).to_have_count(0)

        expect(text(teacher, "2 joined · 1 training")).to_be_visible()
        button(teacher, "Stop").click()
        expect(text(first, "^Stopped")).to_be_visible()
        for page in (teacher, first, second):
            page.close()
    assert "Traceback" not in server.log.read_text()
