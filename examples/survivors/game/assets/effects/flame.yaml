- rate: 22
  lifetime: [0.4, 0.7]
  direction: -90
  spread: 30
  speed: [18, 42]
  shape: {box: [10, 2]}
  size: [22, 6]
  color: ["#ffa030b0", "#ff481090", "#a0201000"]
  blend: additive
- rate: 3
  lifetime: [0.9, 1.6]
  direction: -90
  spread: 50
  speed: [25, 55]
  primitive: square
  size: [2.5, 1]
  color: ["#ffe0a0", "#ff702000"]
  blend: additive
