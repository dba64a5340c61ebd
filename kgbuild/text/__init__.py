"""Scripts, words, dictionaries and encoders."""
