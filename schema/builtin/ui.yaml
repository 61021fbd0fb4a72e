# The limits of package ui. A game that does not use it pays nothing for them.

limits:
  # The widgets and containers that the user interface can show at once.
  widgets: {default: 1024, min: 16, max: 1048576}
  # The bytes of all the text that the user interface shows at once.
  widget_text: 32768
