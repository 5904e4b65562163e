"""What is reached with no login. Each has a proof of its own, or shows nothing private."""
