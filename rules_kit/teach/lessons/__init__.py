"""Questions that a chapter puts to its reader."""
