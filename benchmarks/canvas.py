"""Measures the Team page with 500 roles in Chromium, and asserts nothing: `.venv/bin/python benchmarks/canvas.py`.

A frame's cost is the main thread's CPU time, which other load on the machine changes little. It leaves out the
rasterising, which a GPU does.
"""

import json
import math
import shutil
import statistics

from measuring import new_server, percentile
from playwright.sync_api import sync_playwright

from console import NAVIGATE, RUNS, TIME_UNTIL_USABLE, fresh_page

ROLES, BUILT_IN, MEMBERS_EACH = 500, 6, 7
FRAMES = 90
LAST_CARD = f".vue-flow__node:nth-of-type({ROLES}):not([style*=hidden]) .status"
LEADERS_PLACE = "JSON.stringify(document.querySelector('.vue-flow__node').getBoundingClientRect())"
NEXT_FRAME = "new Promise(resolve => requestAnimationFrame(() => setTimeout(resolve)))"


def grow_team(admin):
    roles = [
        {
            "name": f"role-{n}",
            "lead": f"role-{n // MEMBERS_EACH - 1}" if n >= MEMBERS_EACH else None,
            "purpose": f"Looks after part {n} of the product",
            "instructions": "Keep existing callers working, and test through the interface.",
        }
        for n in range(ROLES - BUILT_IN)
    ]
    bundle = json.dumps({"format": "gatecrew-team", "version": 1, "name": "large", "roles": roles})
    admin.http.post("/api/bundles", files={"file": ("large.bundle.json", bundle)}).raise_for_status()


def cpu_meter(page):
    """Gives a function for the milliseconds so far in script, in style and layout, and in all."""
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})

    def read():
        spent = {each["name"]: 1000 * each["value"] for each in session.send("Performance.getMetrics")["metrics"]}
        return spent["ScriptDuration"], spent["LayoutDuration"] + spent["RecalcStyleDuration"], spent["ThreadTime"]

    return read


def first_draw(browser, admin):
    times, work = [], []
    for _ in range(RUNS):
        with fresh_page(browser, admin, "/") as page:
            page.evaluate(TIME_UNTIL_USABLE, "main h1")
            before = (read := cpu_meter(page))()
            began = page.evaluate(NAVIGATE, "/team")
            times.append(page.evaluate(TIME_UNTIL_USABLE, LAST_CARD) - began)
            work.append(read()[2] - before[2])
    took, cpu = statistics.median(times), statistics.median(work)
    print(f"First draw, from the inbox: {took:.0f} ms, with {cpu:.0f} ms of CPU (median of {RUNS})")


def frames(page, name, step):
    read, costs, seen = cpu_meter(page), [], set()
    for frame in range(FRAMES):
        before = read()
        step(frame)
        page.evaluate(NEXT_FRAME)
        costs.append([after - was for after, was in zip(read(), before, strict=True)])
        seen.add(page.evaluate(LEADERS_PLACE))
    script, layout, whole = zip(*costs, strict=True)
    print(
        f"{name:<22} script {statistics.mean(script):4.1f}, style and layout {statistics.mean(layout):4.1f}; "
        f"whole frame {statistics.median(whole):4.1f} median, {percentile(whole, 0.95):4.1f} p95, "
        f"{max(whole):5.1f} worst; {len(seen)} places in {FRAMES} frames"
    )


def dragging(page, name, x, y):
    page.mouse.move(x, y)
    page.mouse.down()
    frames(page, name, lambda frame: page.mouse.move(x + frame, y + 200 * math.sin(frame / 10)))
    page.mouse.move(x, y)
    page.mouse.up()


def main():
    with new_server() as (admin, _), sync_playwright() as playwright:
        grow_team(admin)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        print(f"{ROLES} roles. Target: a frame within 16.7 ms. Frames are in ms of the main thread's CPU time.")
        first_draw(browser, admin)
        with fresh_page(browser, admin, "/team") as page:
            page.evaluate(TIME_UNTIL_USABLE, LAST_CARD)
            canvas = page.get_by_role("region", name="Org chart").bounding_box()
            empty = canvas["x"] + 10, canvas["y"] + 300
            dragging(page, "Panning", *empty)
            frames(page, "Zooming in and out", lambda frame: page.mouse.wheel(0, -20 if frame < FRAMES / 3 else 30))
            page.get_by_role("button", name="Show the whole graph").click()
            dragging(page, "Panning, all in sight", *empty)
        # Last, since the first drop saves every role's place, and the answer would arrive during another gesture.
        with fresh_page(browser, admin, "/team") as page:
            page.evaluate(TIME_UNTIL_USABLE, LAST_CARD)
            leader = page.locator(".vue-flow__node").first.bounding_box()
            dragging(page, "Dragging a role", leader["x"] + 20, leader["y"] + 20)


if __name__ == "__main__":
    main()
