"""Assembling, storing and using a model; a model folder needs no later package."""
