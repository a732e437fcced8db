"""The implementation of `spit_v1`."""
