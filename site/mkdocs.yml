# Written by `hon build`. Change hon-site.toml, not this file.
site_name: "Heroes of Normandie reference"
site_dir: html
use_directory_urls: false
strict: true
theme:
  name: material
  variant: classic
  custom_dir: theme
  font: false
  favicon: assets/icon.svg
  icon:
    logo: material/dice-5
  features:
    - navigation.indexes
    - navigation.prune
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: custom
      accent: custom
      toggle:
        icon: material/weather-night
        name: Switch to dark colours
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: custom
      accent: custom
      toggle:
        icon: material/weather-sunny
        name: Switch to light colours
markdown_extensions:
  - tables
  - toc:
      toc_depth: 2
plugins:
  - search
  - offline
extra:
  polyfills:
    - assets/iframe-worker.js
extra_css:
  - assets/site.css
  - assets/colours.css
  - assets/odds.css
  - assets/scenario-map.css
  - assets/scenario-page.css
  - assets/scenario-print.css
  - assets/scenario-verdict.css
extra_javascript:
  - assets/scenario-checklist.js
  - assets/scenario-judge.js
  - assets/scenario-page.js
  - assets/scenario-print.js
  - assets/scenario-who-won.js
  - assets/search-index.js
  - assets/search-query.js
  - assets/search-ranking.js
  - assets/search-words.js
  - assets/search.js
  - assets/site.js
nav:
  - "Home": "index.md"
  - "Scenarios":
      - "scenarios/index.md"
      - "Belgian Gate": "packs/carentan/scenarios/belgian-gate.md"
      - "Canal de Vire-et-Taute": "packs/carentan/scenarios/canal-de-vire-et-taute--7fbd18.md"
      - "Cole's Charge": "packs/carentan/scenarios/coles-charge--73cb23.md"
      - "Cut Off the Bridges": "packs/gazette-2/scenarios/cut-off-the-bridges.md"
      - "Final Assault": "packs/carentan/scenarios/final-assault.md"
      - "Hostages": "packs/civilians-under-fire/scenarios/hostages.md"
      - "Juno Beach": "packs/gazette-1/scenarios/juno-beach.md"
      - "Purple Heart Lane": "packs/carentan/scenarios/purple-heart-lane.md"
      - "Radio Londres": "packs/civilians-under-fire/scenarios/radio-londres.md"
      - "Red Death!": "packs/gazette-2/scenarios/red-death_.md"
      - "Truce": "packs/carentan/scenarios/truce.md"
      - "Watch Your Step!": "packs/gazette-1/scenarios/watch-your-step_.md"
      - "We Must Save Private Alexandre!": "packs/civilians-under-fire/scenarios/we-must-save-private-alexandre_.md"
  - "Campaigns":
      - "campaigns/index.md"
      - "Carentan Campaign": "packs/carentan/campaigns/carentan-campaign.md"
  - "Abilities":
      - "abilities/index.md"
      - "Ambush": "packs/core/abilities/ambush.md"
      - "Assault": "packs/core/abilities/assault.md"
      - "Autonomous": "packs/core/abilities/autonomous.md"
      - "Bodyguard": "packs/civilians-under-fire/abilities/bodyguard.md"
      - "Canine unit": "packs/civilians-under-fire/abilities/canine_unit.md"
      - "Charge": "packs/carentan/abilities/charge.md"
      - "Charm": "packs/civilians-under-fire/abilities/charm.md"
      - "Chorale": "packs/civilians-under-fire/abilities/chorale.md"
      - "Churchill Ark": "packs/gazette-2/abilities/churchill-ark.md"
      - "Churchill Crocodile": "packs/gazette-2/abilities/churchill-crocodile.md"
      - "Destruction": "packs/core/abilities/destruction.md"
      - "Dog trainer": "packs/civilians-under-fire/abilities/dog_trainer.md"
      - "Driver": "packs/civilians-under-fire/abilities/driver.md"
      - "Dual Weapon": "packs/core/abilities/dual-weapon.md"
      - "Engineer": "packs/gazette-1/abilities/engineer.md"
      - "Faith": "packs/civilians-under-fire/abilities/faith.md"
      - "Fire on the Move": "packs/core/abilities/fire-on-the-move.md"
      - "Flail": "packs/gazette-2/abilities/flail.md"
      - "Flamethrower": "packs/core/abilities/flamethrower.md"
      - "Fragile": "packs/carentan/abilities/fragile.md"
      - "Heroic Charge": "packs/carentan/abilities/heroic-charge.md"
      - "Howitzer": "packs/core/abilities/howitzer.md"
      - "Indirect Fire": "packs/core/abilities/indirect-fire.md"
      - "Inspiration": "packs/civilians-under-fire/abilities/inspiration.md"
      - "Limited Range": "packs/core/abilities/limited-range.md"
      - "Machine Gunner": "packs/core/abilities/machine-gunner.md"
      - "Mechanic": "packs/gazette-2/abilities/mechanic.md"
      - "Military Advisor": "packs/core/abilities/military-advisor.md"
      - "Minesweeper": "packs/gazette-1/abilities/minesweeper.md"
      - "Objective": "packs/civilians-under-fire/abilities/objective.md"
      - "Opportunity Fire": "packs/core/abilities/opportunity-fire.md"
      - "Order": "packs/core/abilities/order.md"
      - "Personal Order": "packs/core/abilities/personal-order.md"
      - "Scout": "packs/core/abilities/scout.md"
      - "Smoke screen": "packs/us-army-box/abilities/smoke_screen.md"
      - "Sniper": "packs/core/abilities/sniper.md"
      - "Snitch": "packs/civilians-under-fire/abilities/snitch.md"
      - "Stacking": "packs/civilians-under-fire/abilities/stacking.md"
      - "Suppression (5+)": "packs/civilians-under-fire/abilities/suppression-5--e852de.md"
      - "Suppressive Fire": "packs/core/abilities/suppressive-fire.md"
      - "Tank Crew": "packs/gazette-2/abilities/tank-crew.md"
      - "Tank Killer": "packs/core/abilities/tank-killer.md"
      - "Trailer": "packs/gazette-2/abilities/trailer.md"
      - "Transport": "packs/core/abilities/transport.md"
      - "Tripod": "packs/core/abilities/tripod.md"
      - "Urban Combatant": "packs/carentan/abilities/urban-combatant.md"
      - "Walking Fire": "packs/core/abilities/walking-fire.md"
  - "Options":
      - "options/index.md"
      - "Ace Driver": "packs/core/options/ace-driver.md"
      - "Airstrike": "packs/core/options/airstrike.md"
      - "Ammo": "packs/core/options/ammo.md"
      - "Ammo Belt": "packs/core/options/ammo-belt.md"
      - "APC Shells": "packs/core/options/apc-shells.md"
      - "Artillery support": "packs/us-army-box/options/artillery_support.md"
      - "Battle Plan": "packs/us-army-box/options/battle-plan.md"
      - "Bicycle": "packs/civilians-under-fire/options/bicycle.md"
      - "Camo": "packs/carentan/options/camo.md"
      - "Canticle": "packs/civilians-under-fire/options/canticle.md"
      - "Champagne": "packs/civilians-under-fire/options/champagne.md"
      - "Charge!": "packs/us-army-box/options/charge_.md"
      - "Concealed": "packs/core/options/concealed.md"
      - "Detonator": "packs/civilians-under-fire/options/detonator.md"
      - "Directives": "packs/us-army-box/options/directives.md"
      - "Double Time!": "packs/us-army-box/options/double-time_.md"
      - "Explosives": "packs/civilians-under-fire/options/explosives.md"
      - "Fire at Will!": "packs/us-army-box/options/fire-at-will_.md"
      - "Fortified": "packs/carentan/options/fortified.md"
      - "Fuel": "packs/core/options/fuel.md"
      - "Grenade": "packs/core/options/grenade.md"
      - "HE Shells": "packs/core/options/he-shells.md"
      - "Hell on Wheels": "packs/us-army-box/options/hell-on-wheels.md"
      - "Heroic": "packs/core/options/heroic.md"
      - "Hold Your Ground!": "packs/us-army-box/options/hold-your-ground_.md"
      - "Improvisation": "packs/core/options/improvisation.md"
      - "Knife": "packs/core/options/knife.md"
      - "Leader": "packs/civilians-under-fire/options/leader.md"
      - "Lions of Carentan": "packs/carentan/options/lions-of-carentan.md"
      - "Minefield": "packs/gazette-1/options/minefield.md"
      - "MP40": "packs/civilians-under-fire/options/mp40.md"
      - "Osttruppen Battalion": "packs/carentan/options/osttruppen-battalion.md"
      - "Overwatch": "packs/carentan/options/overwatch.md"
      - "Panzerfaust": "packs/core/options/panzerfaust.md"
      - "Planning": "packs/core/options/planning.md"
      - "Rifle": "packs/civilians-under-fire/options/rifle.md"
      - "Rifle Grenade": "packs/core/options/rifle-grenade.md"
      - "Smoke": "packs/us-army-box/options/smoke.md"
      - "Tactical map": "packs/civilians-under-fire/options/tactical_map.md"
      - "Veteran": "packs/core/options/veteran.md"
      - "Weapons": "packs/civilians-under-fire/options/weapons.md"
  - "Rules":
      - "rules/index.md"
      - "3 Rooms, Kitchen, Bath...": "packs/carentan/rules/3-rooms-kitchen-bath--3f1548.md"
      - "Action cards": "packs/core/rules/action_cards.md"
      - "Activation": "packs/core/rules/activation.md"
      - "Artillery card in reserve": "packs/core/rules/artillery_card-in_reserve.md"
      - "Belgian Gate": "packs/carentan/rules/belgian-gate.md"
      - "Bicycles": "packs/civilians-under-fire/rules/bicycles.md"
      - "Buildings": "packs/core/rules/buildings.md"
      - "Civilians": "packs/civilians-under-fire/rules/civilians.md"
      - "Clear night": "packs/civilians-under-fire/rules/clear_night.md"
      - "Customizations": "packs/civilians-under-fire/rules/customizations.md"
      - "Damage": "packs/core/rules/damage.md"
      - "Demolition": "packs/gazette-1/rules/demolition.md"
      - "Deployment": "packs/core/rules/deployment.md"
      - "Deploys first": "packs/core/rules/deploys_first.md"
      - "Detonator": "packs/civilians-under-fire/rules/detonator.md"
      - "Displacement": "packs/core/rules/displacement.md"
      - "Exits": "packs/core/rules/exits.md"
      - "Explosives": "packs/civilians-under-fire/rules/explosives.md"
      - "Fighting for Carentan": "packs/carentan/rules/fighting-for-carentan.md"
      - "Fire": "packs/core/rules/fire.md"
      - "Flak 18 in reserve": "packs/core/rules/flak-18-in_reserve.md"
      - "Fortified buildings": "packs/carentan/rules/fortified_buildings.md"
      - "Getaway": "packs/civilians-under-fire/rules/getaway.md"
      - "Holes and Blast Patterns": "packs/carentan/rules/holes-and-blast-patterns.md"
      - "Holey, Holey, Holey": "packs/carentan/rules/holey-holey-holey--748aa6.md"
      - "Keys and Doors": "packs/civilians-under-fire/rules/keys-and-doors.md"
      - "Liberating Alexandre": "packs/civilians-under-fire/rules/liberating-alexandre.md"
      - "Line of sight": "packs/core/rules/line-of_sight.md"
      - "Mines": "packs/gazette-1/rules/mines.md"
      - "Movement": "packs/core/rules/movement.md"
      - "Objectives": "packs/core/rules/objectives.md"
      - "Off Map Deployment": "packs/civilians-under-fire/rules/off-map-deployment.md"
      - "Orders": "packs/core/rules/orders.md"
      - "Personal weapons": "packs/civilians-under-fire/rules/personal_weapons.md"
      - "Recruitment": "packs/core/rules/recruitment.md"
      - "Retreat": "packs/core/rules/retreat.md"
      - "Suppressed markers": "packs/core/rules/suppressed_markers.md"
      - "Templates": "packs/core/rules/templates.md"
      - "Terror tests": "packs/core/rules/terror_tests.md"
      - "The Civilians": "packs/civilians-under-fire/rules/the-civilians.md"
      - "The collaborator": "packs/civilians-under-fire/rules/the_collaborator.md"
      - "The hostages": "packs/civilians-under-fire/rules/the_hostages.md"
      - "Transferring Objects": "packs/civilians-under-fire/rules/transferring-objects.md"
      - "Turn sequence": "packs/core/rules/turn_sequence.md"
      - "Zone of control": "packs/core/rules/zone-of_control.md"
  - "Cards":
      - "cards/index.md"
      - "88 mm Flak 18": "packs/core/cards/88_mm-flak-18.md"
      - "All-Terrain": "packs/core/cards/all-terrain--743960.md"
      - "American way of life": "packs/core/cards/american_way-of_life.md"
      - "Battle Rage": "packs/core/cards/battle-rage.md"
      - "Bogged Down": "packs/core/cards/bogged-down.md"
      - "Booby Trap": "packs/core/cards/booby-trap.md"
      - "Burst into Action": "packs/core/cards/burst-into-action.md"
      - "Communications Scrambled": "packs/core/cards/communications-scrambled.md"
      - "Confusion": "packs/core/cards/confusion.md"
      - "Courage": "packs/core/cards/courage.md"
      - "Desertion": "packs/core/cards/desertion.md"
      - "Don't Stop!": "packs/core/cards/dont-stop--21bacd.md"
      - "Dynamic": "packs/core/cards/dynamic.md"
      - "Fall Back": "packs/core/cards/fall-back.md"
      - "Go! Go! Go!": "packs/core/cards/go-go-go--afa2f8.md"
      - "High Command": "packs/core/cards/high-command.md"
      - "Hit and Run": "packs/core/cards/hit-and-run.md"
      - "Initiative": "packs/core/cards/initiative.md"
      - "It Bounced Right Off It": "packs/core/cards/it-bounced-right-off-it.md"
      - "M101 Howitzer": "packs/core/cards/m101-howitzer.md"
      - "Messerschmitt Bf 109": "packs/core/cards/messerschmitt-bf-109.md"
      - "Nebelwerfer": "packs/core/cards/nebelwerfer.md"
      - "Nein!": "packs/core/cards/nein_.md"
      - "No!": "packs/core/cards/no_.md"
      - "P47 Thunderbolt": "packs/core/cards/p47-thunderbolt.md"
      - "Panzerfaust": "packs/core/cards/panzerfaust.md"
      - "Precision": "packs/core/cards/precision.md"
      - "Ram": "packs/core/cards/ram.md"
      - "Ready!": "packs/core/cards/ready_.md"
      - "Repairs": "packs/core/cards/repairs.md"
      - "Resupply": "packs/core/cards/resupply.md"
      - "Return to Sender": "packs/core/cards/return-to-sender.md"
      - "Schnell!": "packs/core/cards/schnell_.md"
      - "SdKfz 124 Wespe": "packs/core/cards/sdkfz-124-wespe--39b901.md"
      - "SdKfz 165 Hummel": "packs/core/cards/sdkfz-165-hummel--6b210a.md"
      - "Second Chance": "packs/core/cards/second-chance.md"
      - "Sneaky Shot": "packs/core/cards/sneaky-shot.md"
      - "Speed Setup": "packs/core/cards/speed-setup.md"
      - "Surprise": "packs/core/cards/surprise.md"
      - "Tactician": "packs/core/cards/tactician.md"
      - "Thank the Helmet!": "packs/core/cards/thank-the-helmet_.md"
      - "Uncle Sam": "packs/core/cards/uncle-sam.md"
      - "Weak Point": "packs/core/cards/weak-point.md"
  - "A to Z": "a-to-z.md"
  - "Books":
      - "packs/index.md"
      - "Core":
          - "packs/core/index.md"
          - "Pieces and terms": "packs/core/words/pieces.md"
          - "Values": "packs/core/words/values.md"
          - "Events": "packs/core/words/events.md"
          - "Actions": "packs/core/words/actions.md"
      - "Carentan":
          - "packs/carentan/index.md"
          - "Pieces and terms": "packs/carentan/words/pieces.md"
          - "Values": "packs/carentan/words/values.md"
          - "Events": "packs/carentan/words/events.md"
          - "Actions": "packs/carentan/words/actions.md"
      - "Civilians Under Fire":
          - "packs/civilians-under-fire/index.md"
          - "Pieces and terms": "packs/civilians-under-fire/words/pieces.md"
          - "Values": "packs/civilians-under-fire/words/values.md"
          - "Events": "packs/civilians-under-fire/words/events.md"
          - "Actions": "packs/civilians-under-fire/words/actions.md"
      - "Gazette 1":
          - "packs/gazette-1/index.md"
          - "Pieces and terms": "packs/gazette-1/words/pieces.md"
          - "Values": "packs/gazette-1/words/values.md"
          - "Events": "packs/gazette-1/words/events.md"
          - "Actions": "packs/gazette-1/words/actions.md"
      - "Gazette 2":
          - "packs/gazette-2/index.md"
          - "Pieces and terms": "packs/gazette-2/words/pieces.md"
          - "Values": "packs/gazette-2/words/values.md"
          - "Events": "packs/gazette-2/words/events.md"
          - "Actions": "packs/gazette-2/words/actions.md"
      - "US Army Box":
          - "packs/us-army-box/index.md"
          - "Pieces and terms": "packs/us-army-box/words/pieces.md"
          - "Values": "packs/us-army-box/words/values.md"
          - "Events": "packs/us-army-box/words/events.md"
          - "Actions": "packs/us-army-box/words/actions.md"
      - "Across the Books": "packs/across-the-books/index.md"
  - "Errata": "errata.md"
  - "Writing rules":
      - "manual/index.md"
      - "Your first scenario": "manual/tutorial.md"
      - "The workshop": "manual/workshop.md"
      - "Scenario recipes": "manual/cookbook/scenarios.md"
      - "Ability recipes": "manual/cookbook/abilities.md"
      - "The language":
          - "manual/language/index.md"
          - "Scenarios": "manual/language/scenarios.md"
          - "Scores and sides": "manual/language/scores.md"
          - "Behaviour": "manual/language/behaviour.md"
          - "Sentences for players": "manual/language/sentences.md"
          - "Expressions and steps": "manual/language/expressions.md"
          - "Examples": "manual/language/examples.md"
      - "Commands": "manual/commands.md"
      - "Editors": "manual/editors.md"
      - "The reference site": "manual/site.md"
      - "Warnings": "manual/lints.md"
      - "Vetting an archive": "manual/archives.md"
      - "Limits": "manual/limits.md"
      - "Speed": "manual/speed.md"
      - "How hon is tested": "manual/testing.md"
      - "The Python API": "manual/python-api.md"
      - "The JSON export": "manual/export.md"
      - "Diagnostics": "diagnostics.md"
  - "Credits": "credits.md"
