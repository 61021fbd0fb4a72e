# The source's tint is the sparks' color.
count: 36
lifetime: [0.3, 0.7]
speed: [60, 280]
drag: 4
size: [9, 2]
opacity: [1, 0]
blend: additive
