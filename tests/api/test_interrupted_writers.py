from threading import Event

import pytest

from gatecrew_dispatcher.database.turns import Turns


class Interrupted(Event):
    def wait(self, timeout=None):
        raise KeyboardInterrupt


def test_a_writer_that_is_interrupted_while_it_waits_holds_up_no_later_one(monkeypatch):
    """A signal does that to the main thread of a server that is starting."""
    monkeypatch.setattr("gatecrew_dispatcher.database.turns.Event", Interrupted)
    turns = Turns()
    with turns.turn(0):
        with pytest.raises(KeyboardInterrupt), turns.turn(0):
            pass
        assert turns._taken
    assert not turns._taken
