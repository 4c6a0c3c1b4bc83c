from http.cookies import SimpleCookie
from urllib.parse import urlencode

import pytest
from starlette.responses import PlainTextResponse

from seqmnist.paths import ROOT
from seqmnist.runs.run import TEACHER
from seqmnist.server import classroom
from seqmnist.server.classroom import COOKIE, Classroom, browser_of
from seqmnist.server.door import SEAT_PATH, Door
from seqmnist.server.lecture import Lecture
from seqmnist.server.roster import Roster


@pytest.fixture
def launch(home):
    return lambda *owners: Classroom(Roster(home / "seats", owners), Lecture(home / "lecture.json"))


@pytest.fixture
def room(launch):
    return launch()


def knock(room, target="/", kind="http", cookies=None, client="127.0.0.2", form=None, **headers):
    """The status, headers and body of the door's answer. No socket is opened."""
    path, _, query = target.partition("?")
    body = urlencode(form or {}).encode()
    method = headers.pop("method", "POST" if form else "GET")
    usual = {"host": "localhost:8501", "content-length": str(len(body))}
    headers = usual | {"content-type": "application/x-www-form-urlencoded"} | headers
    headers["cookie"] = "; ".join(f"{name}={value}" for name, value in (cookies or {}).items())
    scope = {"type": kind, "path": path, "query_string": query.encode(), "client": (client, 1)}
    scope["headers"] = [(name.encode(), value.encode()) for name, value in headers.items()]
    sent = []

    async def receive():
        return {"type": "http.request", "body": body}

    async def send(message):
        sent.append(message)

    door = Door(PlainTextResponse("inside"), lambda: room)
    with pytest.raises(StopIteration):  # it never waits, so it needs no event loop
        door(scope | {"method": method}, receive, send).send(None)
    answer = {name.decode(): value.decode() for name, value in sent[0].get("headers", [])}
    return sent[0].get("status", "closed"), answer, sent[-1].get("body", b"").decode()


def cookies_from(answer):
    return {COOKIE: SimpleCookie(answer[1]["set-cookie"])[COOKIE].value}


def try_joining(room, name="Ana", cookies=None, client="127.0.0.2", **typed):
    form = {"code": room.code, "name": name} | typed
    return knock(room, cookies=cookies, client=client, form=form)


def join(*arguments, **typed):
    return cookies_from(try_joining(*arguments, **typed))


def test_on_its_own_the_app_answers_only_its_own_pages():
    assert knock(None)[0] == knock(None, host="[::1]:8501")[0] == 200
    assert knock(None, host="rebound.example:8501")[0] == 403
    assert knock(None, kind="websocket", origin="http://other.example")[0] == "closed"
    assert knock(None, kind="websocket", origin="http://localhost:8501")[0] == 200


def test_on_its_own_each_browser_gets_one_cookie():
    first, second = (cookies_from(knock(None, accept="text/html")) for _ in range(2))
    assert first != second
    assert "set-cookie" not in knock(None, accept="text/html", cookies=first)[1]


@pytest.mark.parametrize(
    "target", ["/", "/train", "/seqmnist/download/model.keras", "/_stcore/upload_file/a/b"]
)
def test_in_a_class_nobody_gets_in_without_the_code_and_a_name(room, target):
    assert knock(room, target)[0] == knock(room, target, cookies={COOKIE: room.code})[0] == 401
    assert "Your name" in knock(room, f"{target}?code={room.code}")[2]
    assert try_joining(room, " ")[0] == try_joining(room, code="wrong")[0] == 403
    assert knock(room, "/_stcore/stream", "websocket")[0] == "closed"
    assert knock(room, target, cookies=join(room))[2] == "inside"


def test_the_code_may_be_typed_loosely_and_leaves_the_address(room):
    form = {"code": f"{room.code[:3]} {room.code[3:]}".lower(), "name": "Ana"}
    assert knock(room, "//train?units=8&code=x", form=form)[1]["location"] == "/train?units=8"


def test_a_second_click_on_join_earns_the_same_seat(room):
    assert join(room, ticket="a") == join(room, ticket="a")
    assert (try_joining(room, ticket="b")[0], len(room.joined)) == (403, 1)


def test_the_boards_link_asks_who_is_there_though_the_last_student_did_not_leave(room):
    ana = room.owner_of(cookies := join(room))
    assert "Your name" in knock(room, f"/?code={room.code}", cookies=cookies)[2]
    assert room.owner_of(join(room, "Ben", cookies)) not in (ana, None)


def test_the_teachers_link_needs_no_name(room):
    cookies = cookies_from(knock(room, f"/class?code={room.teacher_code}"))
    assert knock(room, f"/?code={room.code}", cookies=cookies)[0] == 303
    assert (room.owner_of(cookies), room.joined) == (TEACHER, [])


def test_the_next_student_at_a_computer_inherits_nothing(room, launch):
    ana = room.owner_of(cookies := join(room))
    later = launch()
    page = knock(later, f"/?code={later.code}", cookies=cookies)[2]
    assert ("Your name" in page, "Ana" in page) == (True, False)
    cookies = join(later, "Ben", cookies)
    assert later.owner_of(cookies) not in (ana, TEACHER, None)

    next_week = launch()
    assert next_week.owner_of(join(next_week, " ANA ", cookies)) == ana


def test_a_browser_with_no_tab_open_for_a_while_is_asked_who_is_there(room, monkeypatch):
    ana = room.owner_of(cookies := join(room))
    with monkeypatch.context() as patch:
        patch.setattr(classroom, "AWAY_SECONDS", -1)
        assert "Your name" in knock(room, cookies=cookies)[2]
    assert room.owner_of(join(room, "Ana", cookies)) == ana
    assert room.owner_of(cookies) is None


def test_a_seat_is_taken_back_elsewhere_or_after_leaving_only_with_its_key(room, launch):
    ana = room.owner_of(cookies := join(room))
    key = room.roster.seats[ana].spoken_key
    room.leave(browser_of(cookies))
    assert knock(room, f"/{SEAT_PATH}", cookies=cookies)[2] == ""
    for browser in (cookies, None):
        later = launch()
        assert "has a seat already" in try_joining(later, "Ana", browser)[2]
        assert "No seat has that key" in try_joining(later, "Ana", browser, key="ABCD-EFGH")[2]
        assert later.owner_of(join(later, "Ana", browser, key=key.lower())) == ana


def test_runs_from_before_seats_had_names_stay_reachable(launch):
    old = {COOKIE: "an old secret"}
    owner = browser_of(old)
    room = launch(owner)
    cookies = join(room, "Ben", old)
    assert room.owner_of(cookies) != owner
    assert room.owner_of(join(room, "Ana", cookies, earlier="on")) == owner
    assert room.owner_of(join(room, "Ana", key=room.roster.seats[owner].key)) == owner


def test_a_stored_seat_opens():
    seat = Roster(ROOT / "tests/server/stored/seats").with_key("abcd-2345")
    assert (seat.name, seat.owner, len(seat.browsers)) == ("Zoë", "0123456789abcdef01234567", 1)


def test_after_a_restart_everyone_is_told_what_to_do(room, launch):
    cookies = join(room)
    assert knock(room, f"/{SEAT_PATH}", cookies=cookies)[2] == browser_of(cookies)
    assert knock(launch(), f"/{SEAT_PATH}", cookies=cookies)[2] == ""
    assert "Type the new code" in knock(launch(), "/train", cookies=cookies)[2]
    assert "shown in the terminal" in knock(launch(), "/class", cookies=cookies)[2]


def test_guessing_is_slowed_but_not_for_those_who_have_joined(room, launch, monkeypatch):
    later, earlier = launch(), join(room, "Cy")
    later.roster = room.roster
    joined = join(later)
    statuses = [knock(later, "/?code=é")[0] for _ in range(classroom.GUESSES_EACH - 1)]
    statuses += [try_joining(later, "Ben", key="wrong")[0], try_joining(later, "Ben")[0]]
    assert statuses == [403] * classroom.GUESSES_EACH + [429]
    assert knock(later, cookies=joined)[2] == "inside"
    assert "Go on as Ana" in knock(later, f"/?code={later.code}", cookies=joined)[2]
    assert later.owner_of(join(later, "Cy", earlier))
    assert later.owner_of(join(later, "Di", client="127.0.0.3"))
    monkeypatch.setattr(classroom, "GUESS_SECONDS", -1)
    assert later.owner_of(join(later, "Ben"))


def test_only_the_teacher_may_upload_a_large_file(room):
    large = {"method": "PUT", "content-length": "100000000"}
    teacher, upload = join(room, code=room.teacher_code), "/_stcore/upload_file/a/b"
    assert [knock(room, upload, cookies=one, **large)[0] for one in (join(room), teacher)] == [
        413,
        200,
    ]


def test_typed_text_stays_text_on_the_join_page(room):
    body = knock(room, "/%22%3E?a=%22%3E%3Cscript%3E", form={"code": "<b>", "name": '"><script>'})[
        2
    ]
    assert ("<script>" in body, "<b>" in body, "&lt;script&gt;" in body) == (False, False, True)
