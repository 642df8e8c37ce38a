"""Who killed what, as a pack that requires Core sees it."""

from support.on_core import failed_examples

HEADER = """
pack "Own":
  requires "Core"
made up "Team", "Gun", "Crew": "Test squad"
made up "Truck": "Test jeep"
"""


def passes(text):
    assert failed_examples(HEADER + text) == {}


def test_prices_are_shared_among_the_units_that_they_bought():
    passes("""
scenario "Raid":
  sides us, germany
  turns 2
  army us:
    unit "Truck" x2 costs 31
  army germany costs 171:
    tile "Staff" costs 10
    tile "Platoon" costs 90, breaking_point 2:
      unit "Team" x3 costs 1
      option "Grenade" costs 5
      option "Support" costs 65:
        unit "Gun"
        unit "Crew"
  victory:
    draw otherwise

  example "one by one":
    given teams = [u in every unit where u.name == "Team"]
    when eliminate_by(named("Crew"), none, us, by_fire)
    then points_killed(us) == 32 and broken_tiles(germany) == 0
    when eliminate_by(item(teams, 1), none, us, by_fire)
    then points_killed(us) == 32 + 31 and broken_tiles(germany) == 1
    when eliminate_by(item(teams, 2), none, us, by_fire)
    when eliminate_by(item(teams, 3), none, us, by_fire)
    when eliminate_by(named("Gun"), none, us, by_fire)
    then points_killed(us) == 171 - 10 and points_killed(germany) == 0
    when eliminate_by(named("Truck"), none, germany, by_fire)
    then points_killed(germany) == 15
""")


def test_a_trigger_reads_the_killer_and_a_hit_of_its_own_has_its_own_source():
    passes("""
ability "Last Word":
  overrides "Towing"
  after eliminate(self):
    let killer = self.eliminated_by
    only if killer is not none and self.cause_of_loss in [by_fire, by_assault]
    hit_by(killer, self, self.side, by_blast)

  example "the shot's source is back for the next unit that it eliminates":
    given officer: "Test officer" at (1, 1), side us
    given jeep: "Test jeep" at (4, 1), side germany, with "Last Word", with "Towing"
    given gun: "Gun" at (5, 1), side germany
    when hit_by(jeep, officer, us, by_fire)
    then eliminated_units == [jeep, officer, gun]
    then officer.eliminated_by == jeep and officer.cause_of_loss == by_blast
    then gun.eliminated_by == officer and gun.cause_of_loss == by_fire
    then enemies_killed(us) == 2 and enemies_killed(germany) == 1

ability "Towing":
  after eliminate(self):
    eliminate(first(u in units where u.name == "Gun"))
""")


def test_a_pack_may_already_have_the_new_words():
    passes("""
extend kind unit:
  eliminated_by: number = 3
extend kind tile:
  breaking_point: text = "none"
terms mood: by_fire, by_night
value is_broken(n: number): yes/no = n > 1
example "its own are meant":
  given team: "Team" at (1, 1), side us
  given platoon: tile, side us
  when eliminate(team)
  then team.eliminated_by == 3 and platoon.breaking_point == "none" and is_broken(2)
""")
