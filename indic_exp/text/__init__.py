"""Normalizing, tokenizing, stemming and ISCII: strings only."""
