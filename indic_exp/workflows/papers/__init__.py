"""The two papers' studies, repeated on other data."""
