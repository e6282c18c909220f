"""A log of an unknown kind gets patterns and a site, and its jobs are narrowed down."""

import re
import tempfile
from pathlib import Path

from harness import Plumbline

STARTED = r"^(?<time>\S+ \S+) build (?<job>\d+) (?<activity>started) on (?<node>\S+)"
ENDED = r"^(?<time>\S+ \S+) build (?<job>\d+) (?<outcome>ok|failed)"

LOG = "".join(f"2024-03-05 10:{job:02}:00 build {job} started on n{job % 5}\n"
              f"2024-03-05 10:{job:02}:10 swept the <cache>\n"
              f"2024-03-05 10:{job:02}:30 build {job} {'ok' if job % 5 else 'failed'}\n"
              for job in range(60))


def write_metrics(folder):
    path = folder / "metrics.csv"
    path.write_text("load,cpu\n" + "".join(f"{row % 7},{row % 7 * 2}\n" for row in range(50)))
    return path


def describe_with_patterns(app):
    app.find("Unknown format · 180 lines", "label")
    app.assert_controls_are_named()
    app.press("Edit Patterns…")
    app.find_focus("Regular Expressions")

    app.fill("Regular Expressions", r"build (?<activity>\w+)")
    app.find(re.compile("needs a group for the job’s id"), "label")
    assert not app.find("Apply", "button").has_state("sensitive")

    app.fill("Regular Expressions", f"{STARTED}\n{ENDED}")
    app.find("120 of the first 180 lines match", "label")
    assert "job 0  ·  2024-03-05 10:00:30 UTC  ·  outcome:failed" in app.find("Preview").text
    app.press("Apply")

    app.find("Read with patterns · 180 lines · 60 unknown lines", "label")
    assert "2  2024-03-05 10:00:10 swept the <cache>" in app.find("Unknown Lines", "entry").text


def name_the_site(app):
    app.click("Site", "entry")
    app.fill("Site", "R&D")
    app.key("Return")
    app.find(re.compile("^R&D · Read with patterns"), "label")
    app.key("Escape")
    app.wait_until_gone("Job Logs", "window")


def narrow_down(app):
    app.press("Paths…")
    app.fill("From", "soon")
    app.wait(lambda: not app.find("Apply", "button").has_state("sensitive"), "Apply to be off")
    app.find(re.compile("^“soon” is not a time"), "label")
    app.fill("From", "2024-03-05 10:40")
    app.fill("Value", "elsewhere")
    app.press("Add Filter")
    app.find("Site is elsewhere", "label")
    app.assert_controls_are_named()
    app.press("Remove Filter")
    app.wait_until_gone("Site is elsewhere")
    app.press("Apply")


def follow_the_cause(app):
    app.find("Drain the node", "label")
    app.find("12 of 12 starts", "label")
    app.click(re.compile("^Node n0"), "label")
    app.find("Node n0 · 12 jobs", "label")
    app.find("Jobs (12)")


with tempfile.TemporaryDirectory() as folder, Plumbline(write_metrics(Path(folder))) as app:
    log = app.home / "builds <1>.log"
    log.write_text(LOG)
    app.find(re.compile("^2 metrics"))
    app.show_view("flows")
    app.press("Add Logs…")
    app.choose_file(log)

    describe_with_patterns(app)
    name_the_site(app)
    app.find("Causes (1)")
    app.find("Jobs (60)")

    narrow_down(app)
    app.find("Jobs (20)")
    app.activate("win.undo")
    app.find("Jobs (60)")
    follow_the_cause(app)
