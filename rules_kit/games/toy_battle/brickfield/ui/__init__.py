"""The brickfield conversion's forms, buttons, overlays and charts."""
