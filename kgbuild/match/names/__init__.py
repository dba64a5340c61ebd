"""Evidence from names, with no translation service."""
