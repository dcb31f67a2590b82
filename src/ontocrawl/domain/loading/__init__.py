"""A domain's files: reading and compiling them, writing them, and their JSON Schema."""
