"""Jobs that a log cuts off are drawn and listed, and two periods or logs are compared."""

import re
import tempfile
from pathlib import Path

from harness import Plumbline

# Job 1 is whole. Job 2 is requeued, and still waits when the log ends.
RUN = "user=ann queue=short exec_host=wn01/0"
RECORDS = ["Q;1.head;queue=short", f"S;1.head;{RUN}", f"E;1.head;{RUN} Exit_status=0",
           "Q;2.head;queue=short", f"S;2.head;{RUN}", "R;2.head;"]


def find_jobs(app, folder):
    app.find("2 jobs in the logs · 1 resubmitted · 1 cut off, drawn as far as known")
    app.find("100% of 2 jobs")
    app.press("Resubmitted (1)", "tab")
    app.find("short → wn* → Requeued …", "label")

    app.press("Jobs (2)", "tab")
    app.find("1.head", "label")
    app.fill("Filter the Table", "REQUEUED")
    app.wait_until_gone("1.head")
    app.open_menu("Job Flows Menu")
    app.press("Export", "menu item")
    app.press("Table as CSV…", "menu item")
    app.choose_file(folder / "jobs.csv")
    app.find("Exported “jobs.csv”")
    rows = (folder / "jobs.csv").read_text().splitlines()
    assert [row.split(",")[0] for row in rows[1:]] == ["2.head"], rows
    app.fill("Filter the Table", "3.head")
    app.find("No row matches the filter")


def write_day(path, day, failing_hour):
    """A job every three minutes. From the hour on, those of the queue "long" fail."""
    lines = []
    for job in range(480):
        queue = ["short", "long"][job % 2]
        status = int(queue == "long" and job // 20 >= failing_hour)
        run = f"user=u{job % 3} queue={queue} exec_host=wn01/0"
        lines += [f"03/0{day}/2024 {job // 20:02}:{job % 20 * 3 + minute:02}:00;{kind};"
                  f"{day}{job:03}.head;{run} Exit_status={status}\n"
                  for minute, kind in enumerate("QSE")]
    path.write_text("".join(lines))
    return path


def compare(app, folder):
    app.press("Queues (2)", "tab")
    app.click(app.find("long", "label", app.find("Queues")))
    app.find("Queue long · 240 jobs")
    app.find("Jobs (240)", "tab")
    assert not app.find_all("Edit Selection")

    app.press_menu_item("Job Flows Menu", "Compare With Other Logs…")
    app.choose_file(write_day(folder / "monday", 4, 24))
    app.find(re.compile("^Before: 480 jobs .* from 2024-03-04 00:00:00 UTC · After: 480 jobs"))
    app.click(app.find("Queue long", "label"))
    app.find("Queue long · Failure rate 0% → 50%")

    app.press("Compare Periods")
    app.find("100% ↑")
    app.assert_controls_are_named()
    app.fill("Divide At", "2024-03-09 12:00")
    app.click("Divide At", "entry")
    app.key("Return")
    app.find("Nothing to Compare")


with tempfile.TemporaryDirectory() as name:
    log = Path(name) / "accounting"
    log.write_text("".join(f"03/05/2024 10:0{i}:00;{text}\n" for i, text in enumerate(RECORDS)))
    with Plumbline(log) as app:
        find_jobs(app, Path(name))
    with Plumbline(write_day(Path(name) / "tuesday", 5, 12)) as app:
        compare(app, Path(name))
