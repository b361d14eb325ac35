"""The msgpack format."""
