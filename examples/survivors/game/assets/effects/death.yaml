# The source's tint is the enemy's color.
count: 3
lifetime: [0.35, 0.7]
speed: [20, 90]
drag: 3
gravity: [0, -110]
primitive: square
size: [4, 1]
opacity: [0.9, 0.6, 0]
blend: additive
