game: {name: Netplay benchmarks, version: 1.0.0, uri: akgl.bench.netplay}

engine: {actors: 1024, contacts: 4096, quads: 16}

# The margin over 8 keeps the input delay at 0, so that every frame rolls back 8 ticks.
netplay: {rollback_ticks: 14, input_delay: 0}

input:
  axes:
    push: {negative: [left], positive: [right]}
