"""Tabs that outlast a test. Loading the console, and running it cold, would be most of each test's cost."""

import os
import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from support.services import program

SIZES = {
    "desktop": {"width": 1440, "height": 900},
    "tablet": {"width": 820, "height": 1180},
    "phone": {"width": 390, "height": 844},
}
WAIT_MS = 30_000
_OPTIONS = (
    "--disable-background-networking",
    "--disable-gpu",
    "--disable-software-rasterizer",
    # Each frame and each request would pass through one more process.
    "--in-process-gpu",
    "--enable-features=NetworkServiceInProcess2",
    # Optimising does not repay code that runs so briefly.
    "--js-flags=--no-opt --no-maglev --no-flush-bytecode --min-semi-space-size=32",
)
# Without memory for tiles, a page is laid out and painted as ever, but never turned into pixels.
_UNSEEN = () if os.environ.get("GATECREW_SCREENSHOTS") else ("--force-gpu-mem-available-mb=0",)
# Chromium logs every refused request, and tests cause those on purpose.
_REFUSED_REQUEST = "Failed to load resource"
# The console hears of a changed token or preference as it would from another tab.
_VISIT = """async (path) => {
    const key = 'gatecrew.token'
    dispatchEvent(new StorageEvent('storage', {key, newValue: localStorage.getItem(key), storageArea: localStorage}))
    await new Promise((resolve) => setTimeout(resolve))
    await document.querySelector('#app').__vue_app__.config.globalProperties.$router.push(path)
}"""
_SIGN_OUT = """() => {
    sessionStorage.clear()
    localStorage.clear()
    dispatchEvent(new StorageEvent('storage', {storageArea: localStorage}))
    for (const message of document.querySelectorAll('.n-message')) message.remove()
}"""


@contextmanager
def chromium():
    # The full browser draws its own toolbars for each tab, which doubles a test's cost.
    path = shutil.which("chromium-headless-shell") or program("chromium")
    with sync_playwright() as playwright:
        yield Tabs(playwright.chromium.launch(executable_path=path, args=_OPTIONS + _UNSEEN))


def visit(page, path):
    """Goes there as a link within the console would. `page.goto` and `page.reload` load the console anew."""
    if page.url == "about:blank":
        page.goto(path)
    else:
        page.evaluate(_VISIT, path)


def look_away(page):
    """For work done through the API, which an open page would follow event by event."""
    visit(page, "/nowhere")


def reopen(page):
    """Leaves the page and comes back, so that it shows only what the server or the browser's storage kept."""
    here = page.evaluate("location.pathname + location.search")
    look_away(page)
    visit(page, here)


class Tabs:
    def __init__(self, browser):
        self._browser = browser
        self._spare, self._lent, self._fresh, self._errors = [], [], [], []

    def of(self, person, size="desktop"):
        """On the shared server. It signs in at its first visit, and so does not follow the test's set-up."""
        if self._spare:
            page = self._spare.pop()
            page.evaluate("(token) => localStorage.setItem('gatecrew.token', token)", person.token)
            if page.viewport_size != SIZES[size]:
                page.set_viewport_size(SIZES[size])
        else:
            page = self._open(person.server, person, size)
        self._lent.append(page)
        return page

    def fresh(self, server, person=None, size="desktop", **options):
        """Has loaded nothing, and ends with the test: for another server, a first load, or a changed clock."""
        self._fresh.append(self._open(server, person, size, **options))
        return self._fresh[-1]

    def take_back(self):
        """Gives the errors since the last time."""
        while self._fresh:
            self._fresh.pop().context.close()
        while self._lent:
            page = self._lent.pop()
            if page.url == "about:blank":
                page.context.close()
                continue
            page.unroute_all()
            page.mouse.move(0, 0)
            page.evaluate(_SIGN_OUT)
            self._spare.append(page)
        errors, self._errors = self._errors, []
        return errors

    def _open(self, server, person, size, **options):
        stored = [{"name": "gatecrew.token", "value": person.token}] if person else []
        context = self._browser.new_context(
            base_url=server.url,
            viewport=SIZES[size],
            storage_state={"origins": [{"origin": server.url, "localStorage": stored}]},
            **{"locale": "en-GB", "reduced_motion": "reduce", **options},
        )
        context.set_default_timeout(WAIT_MS)
        context.on("console", self._note)
        context.on("weberror", lambda failure: self._errors.append(str(failure.error)))
        return context.new_page()

    def _note(self, message):
        if message.type == "error" and not message.text.startswith(_REFUSED_REQUEST):
            self._errors.append(message.text)
