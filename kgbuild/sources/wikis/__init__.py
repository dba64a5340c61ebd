"""Readers of wikis: MediaWiki XML and SQL dumps, folders of tables and Baike crawls."""
