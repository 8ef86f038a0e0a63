"""Composing and checking settings: the only code that knows Hydra."""
