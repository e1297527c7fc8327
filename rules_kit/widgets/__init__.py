"""Shows any app in Jupyter: ipywidgets for its controls, and an anywidget for its board."""
