"""What every page stands on: its Desk, its checks, its forms and its errors."""
