"""Measures a running window from outside, by its answers and its threads' processor time."""

from __future__ import annotations

import time
from pathlib import Path
from typing import Callable

from accessible import Widget
from harness import APP_ID, APP_PATH, Plumbline

QUIET_SECONDS = 0.5
POLL_SECONDS = 0.004

# Answering the questions takes a little processor time too.
BUSY_SHARE = 0.4
BUSY_SPAN_SECONDS = 0.025

CANCEL_SHARES = (0.05, 0.2, 0.5, 0.8)
N_STEPS = 10
STEP_MILLISECONDS = 250


def format_figures(seconds: float, stall_seconds: float) -> str:
    return f"{seconds:6.2f} s, stall {1000 * stall_seconds:3.0f} ms"


class Stopwatch:
    def __init__(self, app: Plumbline) -> None:
        self._app = app
        self._application = Widget(app.desktop.session_bus, APP_ID, APP_PATH)

    def _read_thread_seconds(self, thread: object) -> float:
        try:
            return int(Path(f"/proc/{thread}/schedstat").read_text().split()[0]) / 1e9
        except OSError:
            return 0  # It has ended.

    def _read_seconds(self) -> dict[str, float]:
        """By thread, with the processes that lay graphs out."""
        threads = list(Path(f"/proc/{self._app.process.pid}/task").iterdir())
        names = [thread.name for thread in threads]
        for thread in threads:
            try:
                names += (thread / "children").read_text().split()
            except OSError:
                pass  # It has ended.
        return {name: self._read_thread_seconds(name) for name in names}

    def _watch(self, start: Callable[[], object]) -> tuple[float, float]:
        """How long the program stays busy, and the longest that its main loop takes to answer."""
        used = self._read_seconds()
        began = last_busy = span_began = time.monotonic()
        start()
        longest = time.monotonic() - began
        while (asked := time.monotonic()) - last_busy < QUIET_SECONDS:
            self._application.call("org.gtk.Actions", "Describe", "s", "quit")
            now = time.monotonic()
            longest = max(longest, now - asked)
            if now - span_began >= BUSY_SPAN_SECONDS:
                before, used = used, self._read_seconds()
                spent = sum(max(0, used[name] - before.get(name, 0)) for name in used)
                if spent > BUSY_SHARE * (now - span_began):
                    last_busy = now
                span_began = now
            time.sleep(POLL_SECONDS)
        return last_busy - began, longest

    def settle(self) -> None:
        self._watch(lambda: None)

    def time(self, start: Callable[[], object]) -> str:
        self.settle()
        return format_figures(*self._watch(start))

    def time_click(self, widget: Widget) -> str:
        """With the pointer, since GTK delays a button that is pressed in any other way."""
        self._app.point(widget)
        return self.time(lambda: self._app.xdotool("mousedown", 1, "mouseup", 1))

    def time_opening(self, path: Path) -> str:
        return self.time(lambda: self._application.call(
            "org.freedesktop.Application", "Open", "asa{sv}", [path.as_uri()], {}))

    def time_choosing(self, path: Path) -> str:
        """From when the file dialog that is opening has closed, which GTK does after a pause."""
        button = self._app.fill_file_dialog(path)
        self.settle()
        button.act()
        while self._app.count_windows() > 1:
            time.sleep(POLL_SECONDS)
        return format_figures(*self._watch(lambda: None))

    def time_cancel(self, start: Callable[[], object]) -> str:
        """From Cancel until all threads rest: the worst of several moments in the work."""
        self.settle()
        whole = self._watch(start)[0]
        longest = 0.0
        for share in CANCEL_SHARES:
            start()
            time.sleep(share * whole)
            longest = max(longest, self._watch(lambda: self._app.activate("win.cancel"))[0])
        return f"{1000 * longest:6.0f} ms"

    def time_frames(self, command: str, *steps: object) -> str:
        """The main thread's time for a step of xdotool's, which is one frame or two."""
        self.settle()
        before = self._read_thread_seconds(self._app.process.pid)
        for step in steps * N_STEPS:
            self._app.xdotool(command, step, "sleep", STEP_MILLISECONDS / 1000)
        seconds = self._read_thread_seconds(self._app.process.pid) - before
        return f"{1000 * seconds / (N_STEPS * len(steps)):6.1f} ms a step"
