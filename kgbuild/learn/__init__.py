"""Models, splits and metrics."""
