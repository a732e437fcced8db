"""The JSON codec. One description of each value gives its encoder, decoder and JSON Schema."""
