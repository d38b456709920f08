"""What a document has told its reader by each line: definitions, equations and assumptions."""
