"""Parameter studies: the only code that knows Optuna."""
