game:
  name: Test
  version: 1.0.0
