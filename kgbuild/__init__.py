"""Cross-lingual knowledge graphs from wikis and taxonomies."""
