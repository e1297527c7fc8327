"""How a reader plays with Gammarauders: forms, buttons, overlays and charts."""
