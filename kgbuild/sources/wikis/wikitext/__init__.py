"""MediaWiki's markup. Nothing here imports NumPy or Arrow, so that worker processes start quickly."""
