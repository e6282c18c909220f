"""Jobs that a log cuts off are drawn as far as known, and can be found, filtered and exported."""

import tempfile
from pathlib import Path

from harness import Plumbline

# Job 1 is whole. Job 2 is requeued, and still waits when the log ends.
RUN = "user=ann queue=short exec_host=wn01/0"
RECORDS = ["Q;1.head;queue=short", f"S;1.head;{RUN}", f"E;1.head;{RUN} Exit_status=0",
           "Q;2.head;queue=short", f"S;2.head;{RUN}", "R;2.head;"]


def find_jobs(app, folder):
    app.find("2 jobs in the logs · 1 resubmitted · 1 cut off, drawn as far as known")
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


with tempfile.TemporaryDirectory() as name:
    log = Path(name) / "accounting"
    log.write_text("".join(f"03/05/2024 10:0{i}:00;{text}\n" for i, text in enumerate(RECORDS)))
    with Plumbline(log) as app:
        find_jobs(app, Path(name))
