"""A real Chromium on the console. GATECREW_CONSOLE names another build, and GATECREW_SCREENSHOTS keeps screenshots."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import Locator, expect

from console.tabs import SIZES, WAIT_MS, chromium

AXE = Path(__file__).parents[2] / "frontend/node_modules/axe-core/axe.min.js"
SERIOUS_VIOLATIONS = """async (within, exclude) => {
    const serious = axe._audit.rules.filter((rule) => ['serious', 'critical'].includes(rule.impact))
    const others = axe._audit.rules.filter((rule) => !serious.includes(rule))
    const rules = Object.fromEntries(others.map(({id}) => [id, {enabled: false}]))
    const options = {rules, iframes: false, preload: false, selectors: false, resultTypes: ['violations']}
    const {violations} = await axe.run({include: [within], exclude}, options)
    return violations.flatMap((rule) => rule.nodes.map((node) => [node.html, node.failureSummary]))
}"""

expect.set_options(timeout=WAIT_MS)


# Not for the whole session: Playwright runs an event loop, which would be in the way of other folders' tests.
@pytest.fixture(scope="package")
def _tabs():
    with chromium() as tabs:
        yield tabs


@pytest.fixture
def tabs(_tabs):
    """The test fails on any script error or breach of the policy."""
    yield _tabs
    assert _tabs.take_back() == []


@pytest.fixture
def page(admin, tabs):
    """For `admin`, and not yet on any page."""
    return tabs.of(admin)


@pytest.fixture
def assert_accessible():
    if not AXE.exists():
        pytest.skip("needs axe-core: run `npm ci` in frontend/")

    def check(within, sidebar=False):
        """A page, or a part of one that is checked whole elsewhere. The shell's tests check the sidebar."""
        part = within if isinstance(within, Locator) else within.locator("html")
        if not part.page.evaluate("'axe' in window"):
            part.page.evaluate(AXE.read_text())
        assert part.evaluate(SERIOUS_VIOLATIONS, [] if sidebar else ["nav.sidebar"]) == []

    return check


@pytest.fixture
def screenshots():
    """Saves the page at each size in both themes, if GATECREW_SCREENSHOTS names a folder."""

    def save(page, name, sizes=("desktop", "tablet")):
        if not (folder := os.environ.get("GATECREW_SCREENSHOTS")):
            return
        before = page.viewport_size
        for size in sizes:
            page.set_viewport_size(SIZES[size])
            for theme in ("dark", "light"):
                page.emulate_media(color_scheme=theme)
                page.wait_for_timeout(300)
                page.screenshot(path=Path(folder, f"{name}-{size}-{theme}.png"))
        page.set_viewport_size(before)

    return save
