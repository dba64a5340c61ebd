"""Deciding which category edges are is-a."""
