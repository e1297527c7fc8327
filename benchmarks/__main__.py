"""Measures each speed target beside its baseline: `python -m benchmarks [rules] [pages]`."""

import os
import platform
import sys

from . import pages, rules

print(
    f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}\n"
)
print("| Work | The book | Baseline | Result | Target |\n|---|---|---|---|---|")
chosen = sys.argv[1:] or ["rules", "pages"]
for name, module in (("rules", rules), ("pages", pages)):
    if name in chosen:
        for row in module.rows():
            print("|", " | ".join(row), "|", flush=True)
