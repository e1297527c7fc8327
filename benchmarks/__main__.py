"""Measures each speed target beside its baseline: `python -m benchmarks [rules] [play] [pages]`."""

import compileall
import os
import platform
import sys

import rules_kit

from . import pages, play, rules

# pip compiles the baselines as it installs them, but not a checkout.
compileall.compile_dir(rules_kit.__path__[0], quiet=1)

print(
    f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}\n"
)
print("| Work | The book | Baseline | Result | Target |\n|---|---|---|---|---|")
chosen = sys.argv[1:] or ["rules", "play", "pages"]
for name, module in (("rules", rules), ("play", play), ("pages", pages)):
    if name in chosen:
        for row in module.rows():
            print("|", " | ".join(row), "|", flush=True)
