"""Measures each speed target beside its baseline: `python -m benchmarks [rules] [pages]`."""

import os
import platform
import sys

from . import pages, rules

print(
    f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}\n"
)
print("| Work | The book | Baseline | Result | Target |\n|---|---|---|---|---|")
for name, module in (("rules", rules), ("pages", pages)):
    for row in module.rows() if name in (sys.argv[1:] or [name]) else ():
        print("|", " | ".join(row), "|", flush=True)
