"""The text format, as we write it and as people type it."""
