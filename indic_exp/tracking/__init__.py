"""Runs and artifacts: the only code that knows MLflow."""
