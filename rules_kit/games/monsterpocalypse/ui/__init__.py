"""How a reader plays with Monsterpocalypse: forms, buttons, overlays and charts."""
