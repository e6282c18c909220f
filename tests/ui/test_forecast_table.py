"""A forecast by date, read from a file, and its undo, among enough metrics to plan in a thread."""

import re

from harness import Plumbline

N_IDLE = 600

with Plumbline() as app:
    metrics, dates = app.home / "metrics.csv", app.home / "dates.csv"
    loads = [100 + row * 37 % 50 + row // 24 % 2 * 40 for row in range(200)]
    metrics.write_text("time,orders,cpu%" + "".join(f",idle{i}" for i in range(N_IDLE)) + "\n"
                       + "".join(f"{1767225600 + 3600 * row},{load},{load / 10}{',0' * N_IDLE}\n"
                                 for row, load in enumerate(loads)))
    dates.write_text("Date;Orders\n01.06.2026;500\n21.06.2026;1500\nTotal;2000\n")
    app.quit()
    app.start(metrics)
    app.find("Metric List")
    app.show_view("capacity")
    app.press("Use These Workloads")
    app.find(re.compile("^Every resource with a limit has room"))

    app.open_menu("Kind of Forecast", "combo box")
    app.find("by date", "label")
    app.key("End", "Up", "Return")
    app.press("Read File…")
    app.choose_file(dates)
    app.find("2 dates, up to 21 Jun 2026")
    app.assert_controls_are_named()
    app.press("Apply")
    app.find(re.compile("First to run out: cpu%, on 11 Jun 2026"))

    app.activate("win.undo")
    app.find("Forecast for orders", "entry")
    app.find(re.compile("^Every resource with a limit has room"))
