"""An input that does not fit in memory is refused, and the work so far can still be saved."""

import os
import resource
import sys
from pathlib import Path

from fixtures import write_metrics
from harness import Plumbline

SKIPPED = 77

if os.environ.get("PLUMBLINE_SANITIZE", "none") != "none":
    print("The sanitizers need an unlimited address space")
    sys.exit(SKIPPED)

with Plumbline(MALLOC_ARENA_MAX="1") as app:
    project = app.home / "kept.plumb"
    app.cli("learn", write_metrics(app.home / "metrics.csv"), "-o", project)
    saved = project.read_bytes()
    large = app.home / "large.txt"
    large.write_text("".join(f"a{job} b{job} c{job} d{job}\n" for job in range(1_000_000)))

    app.quit()
    app.start(project)
    app.press("Edit Metric")
    app.fill("Display Name", "unsaved")
    app.press("Apply")
    app.find("unsaved", "list item")
    app.wait_until_gone("Apply")

    pages = int(Path(f"/proc/{app.process.pid}/statm").read_text().split()[0])
    limit = pages * resource.getpagesize() + (128 << 20)
    resource.prlimit(app.process.pid, resource.RLIMIT_AS, (limit, resource.RLIM_INFINITY))
    app.activate("win.open")
    app.choose_file(large)
    app.find("Not Enough Memory")

    app.activate("win.save")
    app.wait(lambda: project.read_bytes() != saved, "the save")
    assert b"unsaved" in project.read_bytes()
    app.kill()
    app.start()
