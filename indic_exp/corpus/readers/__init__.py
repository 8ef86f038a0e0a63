"""Reading users' files: one table layer, with labelled and unlabelled documents on top."""
