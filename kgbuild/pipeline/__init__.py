"""Settings, the order of stages and the public API."""
