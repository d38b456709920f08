"""The macros that a site or a book defines for all of its pages, in its configuration."""
