"""Following the whole shop in batches, with animations on, as they are on a user's desktop.

The files in data/ are the first 150 seconds of the shop's healthy and faulty recordings. Unlike the
built-in example, they have all of its 603 series.
"""

import json
import lzma
import re
from pathlib import Path

from harness import Plumbline

DATA = Path(__file__).with_name("data")
NORMAL = DATA / "shop-normal.csv.xz"
LINES = lzma.decompress((DATA / "shop-faults.csv.xz").read_bytes()).splitlines(keepends=True)
BATCH_LINES = 50


def append_batch(live, start):
    with live.open("ab") as file:
        file.write(b"".join(LINES[start:start + BATCH_LINES]))


def wait_for_incidents(app, project, live):
    """The window must come to what the command line finds in the file as a whole."""
    answer = json.loads(app.cli("detect", project, live, "--json", statuses=(0, 1)))
    count = len(answer["incidents"])
    app.find(re.compile(f"^{count or 'No'} Incidents?$"), "label")
    return count


def replace_toasts_at_once(app):
    """Each toast is dismissed by the next before it could finish appearing."""
    app.click("Score Timeline", "group")
    app.find_focus("Score Timeline")
    app.key(*["ctrl+c"] * 4)
    app.find("Copied the chart", "label")
    app.wait_until_gone("Copied the chart", "label")


with Plumbline(NORMAL, animations=True) as app:
    notifications = app.desktop.serve_notifications()
    project, live = app.home / "shop.plumb", app.home / "live.csv"
    app.cli("learn", NORMAL, "-o", project)

    append_batch(live, 0)
    app.find("Metric List")
    app.show_view("faults")
    app.press("Follow a File…")
    app.choose_file(live)
    wait_for_incidents(app, project, live)
    app.find(re.compile(r"^Checked \d+ of 6\d\d metrics"))
    assert len(notifications) <= 1, "The incidents of one batch are announced once"

    for start in range(BATCH_LINES, len(LINES), BATCH_LINES):
        append_batch(live, start)
        count = wait_for_incidents(app, project, live)
    assert count > 0
    app.wait(lambda: notifications, "a notification")

    app.press("Stop Following")
    app.find("Follow a File…", "button")
    replace_toasts_at_once(app)
