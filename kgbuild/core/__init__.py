"""The data that stages exchange, and where it is kept."""
