# The state that package physics keeps from one step to the next.

enums:
  # BodyKind is what moves a body: forces, its velocity alone, nothing, or forces
  # and torques.
  BodyKind: [dynamic, moving, static, rigid]
  # ColliderKind is the form of a collider. A sphere, cuboid or cylinder is 3D,
  # and a defined one is looked up by its ID.
  ColliderKind: [none, box, circle, capsule, segment, sphere, cuboid, cylinder, defined]
  # JointKind is the relative motion that a joint allows.
  JointKind: [revolute, distance, rope, prismatic, weld, wheel, mouse]

structs:
  # A Collider is the shape of a body. Package physics has a constructor for
  # each kind.
  Collider:
    fields:
      # Offset is its center relative to the actor. It rotates with the actor.
      offset: vec2
      # Half is a box's or cuboid's half size, or a segment's end. For a round
      # kind X is the radius, and a capsule's Y is half its straight part.
      half: vec2
      # Height is a cuboid's or cylinder's extent above the actor's elevation.
      height: float32
      # Id is the hash of the name of a defined collider.
      id: uint32
      kind: ColliderKind

  # A Body says how an actor collides. With no collider it does not. Make one
  # with physics.Dynamic, Rigid, Moving, Static or Sensor.
  Body:
    fields:
      collider: Collider
      # Layers are the collision layers that it is on, one bit each.
      layers: {type: layers, default: 1}
      # Mask is the layers that it collides with. Two bodies collide only if each
      # one's mask has a layer of the other's.
      mask: {type: layers, default: 0xffffffff}
      # EventMask is the layers whose contacts with it give events. 0 means all.
      event_mask: layers
      # Mass decides how two bodies share a collision. 0 counts as 1.
      mass: {type: float32, default: 1}
      # GravityScale multiplies the world's gravity, which acts only on a
      # dynamic or rigid body with a collider.
      gravity_scale: {type: float32, default: 1}
      # Drag is linear damping: the rate at which its speed decays, per second.
      drag: float32
      # AngularDrag is the same for the angular velocity of a rigid body.
      angular_drag: float32
      # MaxSpeed caps its speed, in pixels per second. 0 is no cap.
      max_speed: float32
      # Bounce is the coefficient of restitution, from 0 to 1.
      bounce: float32
      # Friction is the coefficient of friction.
      friction: float32
      # Rise is the speed at which a 3D body gains elevation.
      rise: float32
      # Force acts on its center of mass during the next step, which clears it.
      force: vec2
      # Torque acts on a rigid body during the next step, which clears it.
      torque: float32
      # Floor is the actor that it stands on, if any. Each step sets it.
      floor: ref(Actor)
      # FloorNormal points out of the floor while OnFloor is set.
      floor_normal: vec2
      kind: BodyKind
      # Dominance ranks dynamic and rigid bodies: none is pushed by a lower one.
      dominance: int8
      # Sensor reports contacts but neither blocks nor is blocked.
      sensor: bool
      # OneWay makes a static or moving body block only what lands on it.
      one_way: bool
      # Upright stops the collider rotating with the actor's angle.
      upright: bool
      # Slides lets gravity pull it down slopes that it could stand on.
      slides: bool
      # Silent leaves its contacts out of the events.
      silent: bool
      # DropThrough lets it fall through the one-way floor that it stands on.
      # The next step clears it.
      drop_through: bool
      # OnFloor is set if the last step left it standing on something.
      on_floor: bool
      # OnOneWay is set if that is a one-way floor, which it could drop through.
      on_one_way: bool
      # OnWall is set if a wall stopped it in the last step.
      on_wall: bool
      # OnCeiling is set if a ceiling stopped it in the last step.
      on_ceiling: bool
      # Crushed is set if the last step could not move it out of solids.
      crushed: bool
      # WallSide is -1 for a wall on its left and 1 for one on its right.
      wall_side: int8
      # Asleep is set while a rigid body is at rest and not simulated.
      asleep: bool
      history: BodyHistory

  # BodyHistory is the step's own record of a body. Games leave it alone.
  BodyHistory:
    fields:
      # Pos and Angle are the pose in which the last step left a kinematic body,
      # if HasPose is set.
      pos: vec2
      angle: float32
      # RestTime is the seconds for which a rigid body has been nearly still.
      rest_time: float32
      # Island identifies the bodies that fell asleep together.
      island: uint32
      # Checksum detects changes to a sleeping body, or to one that may touch it.
      checksum: uint32
      has_pose: bool

  # A TerrainCell is a cell of one layer of the terrain.
  TerrainCell:
    fields:
      layer: int32
      x: int32
      y: int32

types:
  # A Contact is two bodies, or a body and a tile, that touched in the last step.
  Contact:
    capacity: {limit: contacts, default: 4096}
    fields:
      a: ref(Actor)
      # B is the zero handle for a tile, which Layer, X and Y then locate.
      b: ref(Actor)
      # Part tells apart the contacts of compound colliders, and of a tile's pieces.
      part: uint32
      # Load warm-starts the solver. It is the normal force on a rigid body, or
      # the closing speed that the contact took from two dynamic ones.
      load: float32
      # LoadMoment is the torque of that force on A.
      load_moment: float32
      # FrictionLoad is the tangential force.
      friction_load: float32
      layer: int32
      x: int32
      y: int32
      tile: uint32
      # Bears is set if the load held a dynamic body up against gravity.
      bears: bool
      sensor: bool
      # Unreported is set if no event has announced the contact.
      unreported: bool

  # A PhysicsJoint constrains the relative motion of two actors. Package physics
  # has a function to add each kind.
  PhysicsJoint:
    capacity: {limit: joints, default: 256}
    fields:
      # A and B are the actors. The zero handle stands for the world.
      a: ref(Actor)
      b: ref(Actor)
      # AnchorA and AnchorB are the attachment points, each in its actor's frame.
      anchor_a: vec2
      anchor_b: vec2
      # Axis is the direction of a prismatic or wheel joint, in A's frame.
      axis: vec2
      # Target is the point in the world to which a mouse joint pulls.
      target: vec2
      # ReferenceAngle is B's angle minus A's at which the joint's angle is 0.
      reference_angle: float32
      # Length is a distance joint's rest length, or a rope's maximum.
      length: float32
      # Lower and Upper bound the joint's angle, translation or length, if
      # LimitEnabled is set.
      lower: float32
      upper: float32
      # MotorSpeed is the speed that the motor drives toward, in radians or
      # pixels per second.
      motor_speed: float32
      # MaxMotorForce is the motor's maximum force or torque. 0 turns it off.
      max_motor_force: float32
      # Hertz is the natural frequency of the joint's spring. 0 is no spring.
      hertz: float32
      # DampingRatio is the spring's damping. 1 is critical.
      damping_ratio: float32
      # BreakForce and BreakTorque are the loads above which the joint breaks.
      # 0 is unbreakable.
      break_force: float32
      break_torque: float32
      # Force and Torque are what the joint applied to B in the last step.
      force: vec2
      torque: float32
      # Loads warm-start the solver. Games leave them alone.
      loads: {type: float32, count: 6}
      kind: JointKind
      limit_enabled: bool
      # CollideConnected lets A and B collide with each other.
      collide_connected: bool

  # A PhysicsEvent is an event of the last step. Its fields are those of
  # physics.Event, as which it is read.
  PhysicsEvent:
    capacity: {limit: events, default: 4096}
    fields:
      a: ref(Actor)
      b: ref(Actor)
      joint: ref(PhysicsJoint)
      normal: vec2
      point: vec2
      speed: float32
      impulse: float32
      time: float32
      cell: TerrainCell
      tile: uint32
      began: bool
      sensor: bool

  # Forces holds the physics settings once a game has changed them in play.
  Forces:
    capacity: 1
    fields:
      gravity: vec2
      fall: float32
      max_slope: float32
