"""Cleaning, words and sentences, and what is particular to a language."""
