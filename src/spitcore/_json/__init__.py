"""The JSON codec. Each type has one `Shape`, which defines its encoder, decoder and schema."""
