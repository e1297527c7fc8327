"""Exhibits, drills, search and handouts, each a state with `update` and `view`, and no widgets."""
