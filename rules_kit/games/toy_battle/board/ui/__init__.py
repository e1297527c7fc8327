"""The board conversion's forms, buttons, overlays and charts."""
