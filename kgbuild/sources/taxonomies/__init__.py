"""Taxonomies in every form: RDF, path lines, tables and JSON."""

from kgbuild.sources.taxonomies.read import read_taxonomy

__all__ = ["read_taxonomy"]
