"""Measures a running window: its threads' processor time, and the turns of its main loop."""

from __future__ import annotations

import time
from pathlib import Path
from typing import Callable

from accessible import Widget
from harness import APP_ID, APP_PATH, PROGRAM, Plumbline

STALL_METER = PROGRAM.parents[1] / "tests/libstall-meter.so"

LONGEST_SECONDS = 300
QUIET_SECONDS = 0.35
SPAN_SECONDS = 0.01
BUSY_SHARE = 0.3

CANCEL_SHARES = (0.1, 0.4, 0.7)
N_STEPS = 3
STEP_SECONDS = 0.25


def prepare_environment(stalls: Path) -> dict[str, str]:
    """What the window must be started with."""
    assert STALL_METER.exists(), f"Build {STALL_METER} first"
    stalls.write_text("")
    return {"LD_PRELOAD": str(STALL_METER), "PLUMBLINE_STALLS": str(stalls)}


def read_proc(path: str) -> list[str]:
    try:
        return Path("/proc", path).read_text().split()
    except OSError:
        return []  # The thread has ended.


def read_thread_seconds(thread: object) -> float:
    return sum(map(int, read_proc(f"{thread}/schedstat")[:1])) / 1e9


def wants_a_core(thread: object) -> bool:
    """On a busy machine, a thread may get no time at all for longer than QUIET_SECONDS."""
    return " ".join(read_proc(f"{thread}/stat")).rpartition(") ")[2].startswith("R")


class Stopwatch:
    def __init__(self, app: Plumbline) -> None:
        self._app = app
        self._stalls = Path(app.desktop.environment["PLUMBLINE_STALLS"])

    def _read_seconds(self) -> dict[str, float]:
        """By thread, with the processes that lay graphs out."""
        tasks = f"{self._app.process.pid}/task"
        threads = [path.name for path in Path("/proc", tasks).iterdir()]
        children = [child for name in threads for child in read_proc(f"{tasks}/{name}/children")]
        return {name: read_thread_seconds(name) for name in threads + children}

    def _measure_busy_seconds(self, start: Callable[[], object]) -> float:
        used = self._read_seconds()
        began = last_busy = time.monotonic()
        start()
        while time.monotonic() - last_busy < QUIET_SECONDS:
            assert last_busy - began < LONGEST_SECONDS, "The program does not come to rest"
            time.sleep(SPAN_SECONDS)
            before, used = used, self._read_seconds()
            if (sum(used[name] - before.get(name, 0) for name in used) > BUSY_SHARE * SPAN_SECONDS
                    or any(map(wants_a_core, used))):
                last_busy = time.monotonic()
        return last_busy - began

    def _measure(self, start: Callable[[], object]) -> str:
        self._stalls.write_text("")
        seconds = self._measure_busy_seconds(start)
        turns = [0.0, 0.0, *map(float, self._stalls.read_text().split())]
        return (f"{seconds:6.2f} s, stall {1000 * max(turns[::2]):3.0f} ms"
                f" ({1000 * max(turns[1::2]):3.0f} at work)")

    def settle(self) -> None:
        self._measure_busy_seconds(lambda: None)

    def time(self, start: Callable[[], object]) -> str:
        """Until all threads rest, with the main loop's longest turn, and its longest work."""
        self.settle()
        return self._measure(start)

    def time_click(self, widget: Widget) -> str:
        """With the pointer, since GTK delays a button that is pressed in any other way."""
        self._app.point(widget)
        return self.time(lambda: self._app.xdotool("mousedown", 1, "mouseup", 1))

    def time_opening(self, path: Path) -> str:
        application = Widget(self._app.desktop.session_bus, APP_ID, APP_PATH)
        return self.time(lambda: application.call("org.freedesktop.Application", "Open", "asa{sv}",
                                                  [path.as_uri()], {}))

    def time_choosing(self, path: Path) -> str:
        """From when the file dialog that is opening has closed, which GTK does after a pause."""
        self._app.fill_file_dialog(path).act()
        self._app.wait(lambda: self._app.count_windows() == 1, "the file dialog to close")
        return self._measure(lambda: None)

    def time_cancel(self, start: Callable[[], object]) -> str:
        """From Cancel until all threads rest: the worst of several moments in the work."""
        self.settle()
        whole = self._measure_busy_seconds(start)
        delays = []
        for share in CANCEL_SHARES:
            start()
            time.sleep(share * whole)
            delays.append(self._measure_busy_seconds(lambda: self._app.activate("win.cancel")))
        return f"{1000 * max(delays):6.0f} ms"

    def time_frames(self, command: str, *steps: object) -> str:
        """The main thread's time for a step of xdotool's, which is one frame or two."""
        self.settle()
        before = read_thread_seconds(self._app.process.pid)
        for step in steps * N_STEPS:
            self._app.xdotool(command, step, "sleep", STEP_SECONDS)
        seconds = read_thread_seconds(self._app.process.pid) - before
        return f"{1000 * seconds / (N_STEPS * len(steps)):6.1f} ms a step"
