game: {name: Test, version: 1.0.0, uri: com.example.test}
structs:
  Node: {next: Node}
  A: {b: B}
  B: {all: {type: A, up_to: 2}}
  Empty: {}
  Row: {cells: {type: uint64, count: 65535}}
  Grid: {rows: {type: Row, count: 65535}}
types:
  Tree:
    capacity: 1
    fields: {root: {type: Node, default: {next: {}}}}
