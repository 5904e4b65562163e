"""The owner's daily pages."""
