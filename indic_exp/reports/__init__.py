"""Plots, HTML and tables."""
