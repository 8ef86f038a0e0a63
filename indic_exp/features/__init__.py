"""From raw texts to vectors, as scikit-learn transformers."""
