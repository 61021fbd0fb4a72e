game:
  name: ""
  version: 1.02.3
  uri: com example
budget: 64MB
