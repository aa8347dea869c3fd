"""Plain Python twins of the Rust core, to learn from and to check it against.

They are slow, check little of their input, and never import the compiled module.
"""
