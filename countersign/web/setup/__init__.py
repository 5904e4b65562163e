"""The pages on which the owner sets the shop up."""
