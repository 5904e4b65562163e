"""The pages that show the trials, and the practice shop."""
