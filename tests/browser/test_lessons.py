import re

from playwright.sync_api import expect

from tests.browser.driver import (
    CLASS,
    PHONE,
    PROJECTOR,
    STROKES,
    Link,
    Server,
    button,
    codes,
    draw,
    expect_digit,
    join,
    plotted,
    position,
    text,
    touch,
)
from tests.common import until
from tests.lessons.test_files import OWN, write


def headline(page, words):
    expect(page.get_by_role("heading", name=words)).to_be_visible()


def test_a_lesson_trains_live_embeds_a_view_at_its_row_and_is_presented(app, visit):
    more = '+++\nheadline = "Look"\nview = "/?digit=3&row=5"\n+++\n'
    live = OWN.replace("units = 8", "seed = 1").replace(", units = 32", "")
    write(app.log.parent, "1-size.md", (live + more + more.replace("5", "9")).encode())
    page = visit(f"{app.url}/lessons?lesson=size", PROJECTOR)
    page.get_by_text("No", exact=True).click()
    button(page, "Run the experiment").click()
    expect(text(page, "See for yourself")).to_be_visible()
    expect(page.locator(".sm-ballot li", has_text="Your guess")).to_contain_text("No")
    until(lambda: plotted(page, "data.slice(0, 2).map(line => line.x.at(-1))") == [50, 50])
    expect(page.locator(".y2tick")).to_have_text([re.compile(r"^(GRU 64|Large) · \d")] * 2)

    def type_size():
        return page.get_by_role("heading").first.bounding_box()["height"]

    usual = type_size()
    button(page, "Present").click()
    expect(page.get_by_role("combobox", name="Lesson")).to_be_hidden()
    assert type_size() > 1.3 * usual
    for row in (5, 9):
        page.keyboard.press("PageDown")
        expect(position(page)).to_have_text(f"Row {row} of 28")
    page.goto(app.url)  # the canvas is larger now, and must still know where the pen is
    draw(page, [[[1.6 * x, 1.6 * y] for x, y in stroke] for stroke in STROKES[2]])
    expect_digit(page, 2)
    expect(page.get_by_role("combobox", name="Model")).to_be_hidden()
    button(page, "Stop presenting").click()
    expect(page.get_by_role("combobox", name="Model")).to_be_visible()


def test_a_phone_follows_the_teacher_votes_and_sends_a_drawing(visit, tmp_path):
    with Server(tmp_path, *CLASS, workers=1) as server:
        code, own_link = codes(server)
        teacher = visit(own_link.replace("/class?", "/lessons?lesson=sequence&step=3&"))
        ana = visit("about:blank", PHONE)
        link = Link(ana, delay_ms=150)
        ana.goto(f"{server.url}/lessons?code={code}")
        join(ana, "Ana")
        ana.get_by_text("64", exact=True).tap()
        expect(text(teacher, "1 of 1 have voted")).to_be_visible()
        button(teacher, "Show the votes").click()
        ana.get_by_text("4", exact=True).tap()
        expect(teacher.locator(".sm-ballot data")).to_have_text(["0 0%", "1 100%", "0 0%", "0 0%"])
        link.cut()
        button(teacher, "Show the result").click()
        expect(text(teacher, "Stored result")).to_be_visible()
        link.mend()
        expect(ana.locator(".sm-ballot .wrong")).to_contain_text("4 Your guess")

        button(teacher, "Next").click()
        headline(ana, "Fool the network")
        touch(ana, STROKES[7])
        expect_digit(ana, 7)
        ana.get_by_role("button", name="Send to the teacher").first.tap()
        ana.get_by_text("It is meant as 1").tap()
        expect(text(teacher, "1 waiting")).to_be_visible()
        looking = text(teacher, "Look at the new ones")
        looking.click()
        button(teacher, "To the wall").click()
        expect(text(teacher, "0 waiting")).to_be_visible()
        looking.click()
        button(teacher, "Inside").click()
        expect(text(teacher, "Sent by Ana, and meant as 1")).to_be_visible()

        votes = f"{server.url}/seqmnist/download/votes.csv"
        assert (
            '"Ana","4",False' in teacher.request.get(votes).text(),
            ana.request.get(votes).status,
        ) == (True, 404)
        for page in (teacher, ana):
            page.close()
    assert "Traceback" not in server.log.read_text()
