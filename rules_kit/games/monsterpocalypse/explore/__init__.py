"""The questions that compare many attacks: `options` and `danger`."""
