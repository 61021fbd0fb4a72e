# The limits of package nav. A game that makes no grid and no crowd pays for neither.

limits:
  # The cells in a navigation grid.
  nav_cells: {default: 65536, min: 1, max: 2097152}
  # The agents in a crowd.
  crowd_agents: 4096
