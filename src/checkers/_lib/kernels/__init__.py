"""The generator, compiled once for each scope of rules and each CPU path."""
