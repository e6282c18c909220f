#!/usr/bin/python3
"""Times every feature, by command and in the window, at a usual size and at ten times that.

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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shape", choices=SHAPES, nargs="+", default=list(SHAPES))
    parser.add_argument("--through", choices=FRONT_ENDS, nargs="+", default=list(FRONT_ENDS))
    parser.add_argument("--scale", type=int, nargs="+", default=[1, 10])
    options = parser.parse_args()

    for shape in options.shape:
        figures: dict[tuple[str, str], dict[int, str]] = {}
        for scale in options.scale:
            with tempfile.TemporaryDirectory() as folder:
                os.chdir(folder)
                data = SHAPES[shape](scale)
                for front_end in options.through:
                    for feature, figure in FRONT_ENDS[front_end](data):
                        figures.setdefault((front_end, feature), {})[scale] = figure

        print(f"\n{shape:28}", *(f"{scale:6}×".ljust(26) for scale in options.scale))
        for (front_end, feature), by_scale in figures.items():
            print(f"{front_end:8} {feature:19}",
                  *(by_scale.get(scale, "").ljust(26) for scale in options.scale), flush=True)


main()
