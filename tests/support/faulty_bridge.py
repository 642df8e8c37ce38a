"""A scenario that is quick to play, and whose report has some of everything."""

BRIDGE = """\
scenario "Broken Bridge":
  sides us, germany
  turns 2
  map:
    row "West"
    zone west for us on (1, 1) to (1, 7)
    zone east for germany on (7, 1) to (7, 7)
    place bridge: objective "The bridge" at (4.5, 4.5)
  army us:
    unit "Rifle Team" x3
  army germany:
    unit "Rifle Squad" x3
  fact holder: side = controller(bridge) "Who holds the bridge"
  fact left: 0..3 = count(u for u in every unit if u.side == us) "Americans left"
  fact fielded: 0..1 = count(u for u in every unit) "Units left"
  fact brave: yes/no "A hero was brave"
  victory:
    us major if holder == us and left == 0
    us if brave and left > 0 and fielded >= 0
    germany if not brave and left > 0
    draw otherwise
"""
FAULTY_LINE = 15
"""More units are left than its range allows."""
