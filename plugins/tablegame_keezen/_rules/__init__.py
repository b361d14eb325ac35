"""The rule book. Start at `resolve.py`: all else reads the steps that it gives."""
