"""The server, the static site and the report."""
