"""Bilingual topic models."""
