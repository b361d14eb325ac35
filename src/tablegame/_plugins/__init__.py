"""The plugin interface: what plugins declare, and how they are found and called."""
