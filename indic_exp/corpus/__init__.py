"""Labelled documents: the only code that reads users' text files."""
