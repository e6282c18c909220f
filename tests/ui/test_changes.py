"""Reading the list of changes, and every edit of it: made, undone and saved."""

import json
import math
import random
import re
import tempfile
from pathlib import Path

from harness import Plumbline

START_SECONDS = 1767225600
RELEASE = "Since 10 Feb, a request costs 60% more CPU on web"


def write_days(path):
    """60 days of hours. A release on 10 February makes requests dearer."""
    noise = random.Random(1).gauss
    lines = ["time,requests,queries,web_cpu"]
    for hour in range(60 * 24):
        requests = 500 + 200 * math.sin(hour * math.pi / 12) + noise(0, 30)
        cpu = requests * (0.05 if hour < 40 * 24 else 0.08) + noise(0, 0.2)
        lines.append(f"{START_SECONDS + 3600 * hour},{requests},{3 * requests + noise(0, 2)},{cpu}")
    path.write_text("\n".join(lines) + "\n")
    return path


def name_and_move(app):
    app.press("Name or Move")
    app.fill("Name (optional)", "<b>4.2")
    app.fill("Time", "2020-01-01")
    app.find(re.compile("needs values both before and after"))
    app.fill("Time", "2026-02-10 02:00")
    app.press("Apply")
    app.find("<b>4.2 · 2026-02-10 02:00:00 UTC · Set by you")
    app.activate("win.undo")
    app.find("2026-02-10 00:00:00 UTC")


def dismiss(app):
    app.press("Dismiss")
    app.find("No Lasting Changes")
    app.open_menu("Edits")
    app.press("Take Back")
    app.find(RELEASE, "label")


def add_and_refit(app):
    app.show_view("metrics")
    app.click("queries", "list item")
    chart = app.find("queries", "group")
    app.xdotool("keydown", "shift")
    app.drag(chart, (0.3, 0.4), (0.6, 0.4))
    app.xdotool("keyup", "shift")

    app.press_menu_item("Use Period", "Fit the Invariant to This Period…")
    app.find(re.compile("^On this period, fitness"))
    app.assert_controls_are_named()
    app.press("Apply")
    app.wait_until_gone("Fit to a Period")
    app.activate("win.undo")

    app.press_menu_item("Use Period", "Add a Change at Its Start…")
    app.press("Apply")
    app.find(re.compile("queries is as it was for the same"))
    app.find("2 Changes", "label")
    app.fill("Search Changes", "WEB")
    app.wait_until_gone(re.compile("queries is as it was"), "label")


with tempfile.TemporaryDirectory() as folder:
    with Plumbline(write_days(Path(folder, "days.csv")), TZ="UTC") as app:
        app.find(re.compile("^3 metrics · "))
        app.show_view("changes")
        app.find(RELEASE, "label")
        app.find("Before and After")
        app.assert_controls_are_named()

        name_and_move(app)
        dismiss(app)
        add_and_refit(app)

        project = Path(folder, "days.plumb")
        app.save_as(project)
        shifts = json.loads(app.cli("show", project, "--json"))["shifts"]
        assert [(shift["metric"], shift["added"]) for shift in shifts] == [
            ("queries", True), ("web_cpu", False)], shifts
