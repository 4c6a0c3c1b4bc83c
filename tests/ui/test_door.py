from http.cookies import SimpleCookie

import pytest
from starlette.responses import PlainTextResponse

from seqmnist.runs.run import TEACHER
from seqmnist.ui import classroom
from seqmnist.ui.classroom import Classroom
from seqmnist.ui.door import Door


def knock(room, target="/", kind="http", cookies=None, client="127.0.0.2", **headers):
    """The status, headers and body of the door's answer. No socket is opened."""
    path, _, query = target.partition("?")
    headers = {"host": "localhost:8501"} | headers
    headers["cookie"] = "; ".join(f"{name}={value}" for name, value in (cookies or {}).items())
    scope = {"type": kind, "path": path, "query_string": query.encode(), "client": (client, 1)}
    scope["headers"] = [(name.encode(), value.encode()) for name, value in headers.items()]
    sent = []

    async def send(message):
        sent.append(message)

    with pytest.raises(StopIteration):  # it never waits, so it needs no event loop
        Door(PlainTextResponse("inside"), lambda: room)(scope, None, send).send(None)
    answer = [(name.decode(), value.decode()) for name, value in sent[0].get("headers", [])]
    return sent[0].get("status", "closed"), answer, sent[-1].get("body", b"").decode()


def join(room, code, **more):
    status, headers, _ = knock(room, f"/?code={code}", **more)
    assert status == 303
    jar = SimpleCookie(
        "; ".join(value.split(";")[0] for name, value in headers if name == "set-cookie")
    )
    return {name: morsel.value for name, morsel in jar.items()}


def test_on_its_own_the_app_answers_only_its_own_pages():
    assert knock(None)[0] == knock(None, host="[::1]:8501")[0] == 200
    assert knock(None, host="rebound.example:8501")[0] == 403
    assert knock(None, kind="websocket", origin="http://other.example")[0] == "closed"
    assert knock(None, kind="websocket", origin="http://localhost:8501")[0] == 200


@pytest.mark.parametrize("target", ["/", "/train", "/media/a.keras", "/_stcore/upload_file/a/b"])
def test_in_a_class_nobody_gets_in_without_the_code(target):
    room = Classroom()
    forged = {classroom.SEAT_COOKIE: "a", classroom.PASS_COOKIE: room.code}
    assert knock(room, target)[0] == knock(room, target, cookies=forged)[0] == 401
    assert knock(room, "/_stcore/stream", "websocket")[0] == "closed"
    assert knock(room, target, cookies=join(room, room.code))[0] == 200


def test_the_code_may_be_typed_loosely_and_leaves_the_address():
    room = Classroom()
    typed = f"{room.code[:3]}+{room.code[3:]}".lower()
    assert ("location", "/train?units=8") in knock(room, f"//train?units=8&code={typed}")[1]


def test_each_student_has_a_seat_which_outlasts_a_restart():
    room, later = Classroom(), Classroom()
    first, second = join(room, room.code), join(room, room.code)
    assert len({room.owner_of(first), room.owner_of(second), TEACHER}) == 3
    assert room.owner_of(join(room, room.teacher_code)) == TEACHER
    assert room.owner_of(first | {classroom.SEAT_COOKIE: second[classroom.SEAT_COOKIE]}) is None
    assert later.owner_of(first) is None
    assert later.owner_of(join(later, later.code, cookies=first)) == room.owner_of(first)


def test_guessing_is_slowed_even_when_a_guess_is_right(monkeypatch):
    room = Classroom()
    statuses = [knock(room, "/?code=é")[0] for _ in range(classroom.GUESSES_EACH)]
    assert (statuses[0], knock(room, f"/?code={room.code}")[0]) == (403, 429)
    assert room.owner_of(join(room, room.code, client="127.0.0.3"))
    monkeypatch.setattr(classroom, "GUESS_SECONDS", -1)
    assert room.owner_of(join(room, room.code))


def test_a_links_text_stays_text_on_the_join_page():
    body = knock(Classroom(), "/?name=%22%3E%3Cscript%3E")[2]
    assert "<script>" not in body
    assert "&lt;script&gt;" in body
