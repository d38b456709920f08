"""What every HTML page is made of. A page is one file that needs no network."""
