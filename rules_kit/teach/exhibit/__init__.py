"""The app behind `exhibit` and `sandbox`."""
