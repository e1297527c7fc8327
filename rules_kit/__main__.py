"""Where the `rules-kit` command starts."""

import atexit
import gc
import os
import sys


def run() -> None:
    """`solve` spends most of its short life starting and stopping, so it is spared what it does not need."""
    if sys.argv[1:2] == ["solve"]:
        gc.set_threshold(200_000)  # Imports make many objects, and hardly any garbage.
        atexit.register(gc.freeze)  # Nor is there any point in looking for it on the way out.
        os.environ.setdefault(
            "PYDANTIC_DISABLE_PLUGINS", "1"
        )  # Else it reads every installed package's list.
    from .cli import main

    main(prog_name="rules-kit")


if __name__ == "__main__":
    run()
