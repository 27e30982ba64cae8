"""A running dispatcher: the API, the leader, the merge queue and the sweeper."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial

import uvicorn

from gatecrew.errors import InvalidInput
from gatecrew.git.command import require_recent_git
from gatecrew.jobs.assignment import Queue
from gatecrew.jobs.dispatcher import Heartbeat, Identity
from gatecrew.jobs.runner import Runner
from gatecrew_dispatcher.advisers.consulting import CONSULTING
from gatecrew_dispatcher.app import create_app
from gatecrew_dispatcher.budgets.ledger import resume_held_jobs
from gatecrew_dispatcher.chats.replies import Replies
from gatecrew_dispatcher.console import serve_console
from gatecrew_dispatcher.database.migrate import migrate
from gatecrew_dispatcher.errands.queue import ErrandKind
from gatecrew_dispatcher.errands.runner import ErrandRunner
from gatecrew_dispatcher.events.audience import audiences_of
from gatecrew_dispatcher.events.sharing import hub_for
from gatecrew_dispatcher.hooks.effects import ACTING
from gatecrew_dispatcher.jobs.desk import Desk
from gatecrew_dispatcher.jobs.models import Attempt
from gatecrew_dispatcher.jobs.publisher import Publisher
from gatecrew_dispatcher.jobs.sweeper import Sweeper
from gatecrew_dispatcher.landing.lander import Lander
from gatecrew_dispatcher.notifications.notifier import Notifier
from gatecrew_dispatcher.notifications.sending import NOTIFYING
from gatecrew_dispatcher.operating.metrics import Metrics
from gatecrew_dispatcher.operating.retention import Retention
from gatecrew_dispatcher.previews.service import Previews
from gatecrew_dispatcher.pulls.sending import SENDING
from gatecrew_dispatcher.repositories.packing import Packer
from gatecrew_dispatcher.roles.service import create_default_organisation
from gatecrew_dispatcher.runtime import Runtime
from gatecrew_dispatcher.scratch import ScratchClearer
from gatecrew_dispatcher.settings import Settings
from gatecrew_dispatcher.upstream.catching_up import CATCHING_UP
from gatecrew_dispatcher.users.passwords import MIN_PASSWORD_LENGTH, hash_password
from gatecrew_dispatcher.users.service import create_first_admin, has_users
from gatecrew_dispatcher.web.batching import Batcher
from gatecrew_dispatcher.web.server import Server
from gatecrew_dispatcher.workers.enrolment import names_of_bearers
from gatecrew_leader.performer import perform

ERRANDS: dict[str, ErrandKind] = {
    "hook": ACTING,
    "pull": SENDING,
    "sync": CATCHING_UP,
    "notification": NOTIFYING,
    "adviser": CONSULTING,
}


class Service:
    """`place` tells this process from others on the same database; a successor in the same place takes over at once."""

    def __init__(self, settings: Settings, place: str) -> None:
        require_recent_git()
        self.runtime = runtime = Runtime(settings)
        migrate(runtime.database)
        self.needs_admin = not _prepare(runtime)
        self.worker_name = f"embedded@{place}"
        self._hub = hub_for(runtime)
        self.desk = Desk(runtime, self._hub)
        slots: dict[Queue, int] = {"leader": settings.leader_slots, "reviews": settings.leader_slots}
        self._identity = Identity(name=f"leader@{place}", slots=slots)
        self._leader = Runner(self.desk, self._identity, partial(perform, self.desk))
        self._leader_threads = ThreadPoolExecutor(sum(slots.values()) + 1, thread_name_prefix="leader")
        self._publisher, self._lander, self._sweeper = Publisher(settings.broker_url), Lander(runtime), Sweeper(runtime)
        housekeeping = (Retention(runtime), Packer(settings.repositories), ScratchClearer(settings))
        self._loops = (self._sweeper, ErrandRunner(runtime, ERRANDS), Notifier(runtime), *housekeeping)
        self._replies = Replies(runtime, place)
        runtime.listen("jobs", self._announce)
        runtime.listen("landing", self._lander.wake)
        self._sweeper.lose_attempts(Attempt.worker.in_([self.worker_name, self._identity.name]))

    def start(self) -> None:
        self.desk.heartbeat(Heartbeat(worker=self._identity, attempts={}))
        self._hub.start()
        self._leader.start()
        for loop in self._loops:
            loop.start()

    def http_server(self, on_ready: Callable[[], None], previews: Previews) -> Server:
        app = create_app()
        app.state.previews, app.state.replies = previews, self._replies
        serve_console(app, self.runtime.settings.console)
        app.state.runtime, app.state.hub, app.state.desk = self.runtime, self._hub, self.desk
        app.state.worker_names = Batcher(partial(names_of_bearers, self.runtime))
        app.state.heartbeats = Batcher(self.desk.heartbeats.take)
        app.state.audiences = Batcher(partial(audiences_of, self.runtime))
        app.state.metrics = metrics = Metrics(self.runtime)
        config = uvicorn.Config(
            metrics.measuring(app),
            log_config=None,
            access_log=False,
            lifespan="off",
            timeout_graceful_shutdown=5,
            # Left to itself, uvicorn believes the forwarded headers of anything on loopback.
            forwarded_allow_ips=list(self.runtime.settings.trusted_proxies),
            reset_contextvars=True,  # Or a request could inherit the log ids of the one before it.
        )
        return Server(config, on_ready, self._end_streams)

    def stop(self) -> None:
        for loop in self._loops:
            loop.stop()
        self._replies.stop()
        self._leader.stop()
        self._leader_threads.shutdown(wait=False, cancel_futures=True)
        self._lander.stop()
        self._publisher.stop()
        self._hub.close()

    def _end_streams(self) -> None:
        """They would otherwise hold the shutdown up."""
        self._hub.close()
        self._replies.closing = True

    def _announce(self, queue: Queue) -> None:
        if queue in self._identity.slots:
            with suppress(RuntimeError):  # Shutting down; the job is in the database for the next start.
                self._leader_threads.submit(self._leader.drain, queue)
        else:
            self._publisher.publish(queue)


def _prepare(runtime: Runtime) -> bool:
    """Returns whether anyone can sign in."""
    password = runtime.settings.admin_password
    with runtime.write() as tx:
        create_default_organisation(tx)
        resume_held_jobs(tx)  # The default budgets may have been raised.
        if password and not has_users(tx.session):
            if len(password.get_secret_value()) < MIN_PASSWORD_LENGTH:
                raise InvalidInput(
                    "GATECREW_ADMIN_PASSWORD is too short.", f"Use {MIN_PASSWORD_LENGTH} characters or more."
                )
            create_first_admin(tx, username="admin", password_hash=hash_password(password.get_secret_value()))
        return has_users(tx.session)
