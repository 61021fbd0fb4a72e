game: {name: Rigid-body benchmarks, version: 1.0.0, uri: akgl.bench.rigid}

engine: {actors: 22_100, contacts: 80_000, events: 40_000, joints: 19_800}
