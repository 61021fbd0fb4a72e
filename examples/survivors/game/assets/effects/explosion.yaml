- count: 7
  lifetime: [0.25, 0.45]
  speed: [30, 120]
  drag: 4
  size: [30, 44]
  color: ["#ff902880", "#ff401060", "#60101000"]
  blend: additive
- count: 12
  lifetime: [0.3, 0.6]
  speed: [120, 300]
  drag: 4
  primitive: square
  size: [4, 1]
  color: ["#fff0b0", "#ff8020"]
  blend: additive
