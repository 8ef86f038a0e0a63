"""Splits, the fold runner, scores and tests of significance."""
