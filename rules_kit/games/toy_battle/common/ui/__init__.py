"""Forms, buttons and overlays that both conversions use."""
