"""Taxonomy alignment."""
