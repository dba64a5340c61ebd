"""IRIs, writing, querying and checking the graph."""
