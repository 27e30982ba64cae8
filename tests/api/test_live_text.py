import asyncio
from contextlib import closing

from gatecrew.jobs.dispatcher import Live
from gatecrew_dispatcher.database.migrate import migrate
from gatecrew_dispatcher.events.hub import Hub, Place
from gatecrew_dispatcher.runtime import Runtime
from gatecrew_dispatcher.settings import Settings
from support.server import eventually


def test_text_that_came_after_its_jobs_end_is_not_kept_for_later_streams(tmp_path):
    runtime = Runtime(Settings(home=tmp_path))
    migrate(runtime.database)

    async def first_frames():
        with hub.subscribe(0, lambda _: True) as inbox:
            return inbox.get_nowait()

    with closing(Hub(runtime)) as hub:
        hub.show(Place("ended", "project", None, None, "task"), [Live(kind="text", text="Too late.")])
        assert "Too late." in asyncio.run(first_frames())[0].text
        hub.start()
        runtime.signal("events")
        eventually(lambda: asyncio.run(first_frames()) == [])
    runtime.database.engine.dispose()
