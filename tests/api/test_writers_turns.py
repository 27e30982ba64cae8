import time
from threading import Thread

import pytest

from gatecrew_dispatcher.database.turns import Turns
from support.server import eventually


def order_of(**patiences):
    """Each arrives after the one before, while the turn is taken."""
    turns, order, threads = Turns(), [], []

    def write(name):
        with turns.turn(patiences[name]):
            order.append(name)

    with turns.turn(0):
        for name in patiences:
            threads.append(Thread(target=write, args=[name]))
            threads[-1].start()
            eventually(lambda: len(turns._waiting) == len(threads))
            time.sleep(0.002)
        assert order == []
    for thread in threads:
        thread.join()
    return order


def test_a_patient_writer_is_passed_over_only_until_it_is_due():
    assert order_of(patient=3600, due=0.001, first=0, second=0) == ["due", "first", "second", "patient"]


def test_a_writer_that_fails_gives_up_its_turn():
    turns = Turns()
    with pytest.raises(ZeroDivisionError), turns.turn(0):
        raise ZeroDivisionError
    assert not turns._taken
