"""The words round the formulas: sentences, and what they declare, pose and claim."""
