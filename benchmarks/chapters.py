"""Each chapter from top to bottom in a new kernel, and each `check` in it."""

import json
import time
from statistics import median

from nbformat.v4 import new_code_cell

from lectures_lib.course.chapters import chapters, read
from publishing.running import run

from .tables import AGAINST_LIMIT, against_limit, size, table

FIRST = """
import json as _json, resource as _resource, sys as _sys, time as _time
_began, _checks = [], {}
def _stop(result):
    if result.info.raw_cell.startswith("check("):
        _checks[result.info.raw_cell.split('"')[1]] = _time.perf_counter() - _began[-1]
get_ipython().events.register("pre_run_cell", lambda _: _began.append(_time.perf_counter()))
get_ipython().events.register("post_run_cell", _stop)
"""
LAST = """
_unit = 1 if _sys.platform == "darwin" else 1024
print(_json.dumps([_unit * _resource.getrusage(_resource.RUSAGE_SELF).ru_maxrss, _checks]))
"""


def main() -> None:
    times, peaks = {}, {}
    checks: dict[str, float] = {}
    for path in chapters():
        notebook, name = read(path), path.name[:2]
        notebook.cells = [new_code_cell(FIRST), *notebook.cells, new_code_cell(LAST)]
        began = time.perf_counter()
        printed = run(notebook).cells[-1].outputs[0].text
        times[name] = time.perf_counter() - began
        peaks[name], its_checks = json.loads(printed)
        checks |= its_checks
    slowest, largest, hardest = (max(each, key=each.__getitem__) for each in (times, peaks, checks))
    table("Chapters and exercises", AGAINST_LIMIT)
    against_limit(f"Median of {len(times)} chapters", median(times.values()), 8)
    against_limit(f"Slowest chapter ({slowest})", times[slowest], 20)
    against_limit(f"Most memory (chapter {largest})", peaks[largest], 1e9, size)
    against_limit(f"Median of {len(checks)} `check` cells", median(checks.values()), 0.1)
    against_limit(f"Slowest `check` cell (`{hardest}`)", checks[hardest], 0.1)


if __name__ == "__main__":
    main()
