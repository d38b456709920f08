"""Teaching from derivations: worksheets, and the marking of a student's working."""
