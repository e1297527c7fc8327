"""Opens the book, keeps its notebooks paired, and exports it as a site."""
