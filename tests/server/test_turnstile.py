import threading
from concurrent.futures import ThreadPoolExecutor

from seqmnist.server.turnstile import Turnstile


def test_pages_go_through_one_at_a_time():
    turnstile, inside, seen = Turnstile(longest=60), [], set()

    def page(number):
        with turnstile.turn():
            inside.append(number)
            threading.Event().wait(0.002)
            seen.add(len(inside))
            inside.remove(number)

    with ThreadPoolExecutor(8) as class_:
        list(class_.map(page, range(40)))
    assert seen == {1}


def test_a_page_that_waits_for_something_holds_nobody_up():
    turnstile, passed = Turnstile(longest=0.01), threading.Event()

    def next_page():
        with turnstile.turn():
            passed.set()

    with turnstile.turn():
        threading.Thread(target=next_page, daemon=True).start()
        assert passed.wait(60)
