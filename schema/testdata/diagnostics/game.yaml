game:
  nmae: Test
  version: v1.2
save: exact
Types: {}
