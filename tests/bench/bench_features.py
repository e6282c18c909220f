#!/usr/bin/python3
"""Times every feature, by command and in the window, on inputs of ten times a usual size.

It needs NumPy, GNU time and what build-aux/test installs. PLUMBLINE names the window's program,
beside which is plumbline-cli; the default is the one in _build.
"""

from __future__ import annotations

import argparse
import os
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "ui"))
sys.dont_write_bytecode = True

from shapes import SHAPES  # noqa: E402
from time_commands import time_commands  # noqa: E402
from time_window import time_window  # noqa: E402

FRONT_ENDS = {"command": time_commands, "window": time_window}

# The window takes longer to drive, so unless shapes are named it gets only these.
WINDOW_SHAPES = ("many-metrics", "passing-pods", "scheduler-log")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shape", choices=SHAPES, nargs="+")
    parser.add_argument("--through", choices=FRONT_ENDS, nargs="+", default=list(FRONT_ENDS))
    parser.add_argument("--scale", type=int, default=10, help="1 is a usual size")
    options = parser.parse_args()

    for shape in options.shape or SHAPES:
        with tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
            data = SHAPES[shape](options.scale)
            for front_end in options.through:
                if front_end == "command" or options.shape or shape in WINDOW_SHAPES:
                    print(f"\n{shape}, by {front_end}")
                    for feature, figure in FRONT_ENDS[front_end](data):
                        print(f"  {feature:20} {figure}", flush=True)


main()
