"""What each command does, told by calling the other packages."""
