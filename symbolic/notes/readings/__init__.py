"""The claims that one link can stand for, given what its author leaves unsaid."""
