limits:
  # The glyphs of laid-out and of shaped text that are cached. A paragraph may have half as many bytes.
  text_cache: {default: 16384, min: 512}
  # The bytes of translated strings that one frame can format.
  formatted_text: 65536
