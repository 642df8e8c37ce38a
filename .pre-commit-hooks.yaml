- id: hon-check
  name: hon check
  description: Checks each changed pack or loose file alone.
  entry: hon check --each
  language: python
  files: (?i)\.hon(\.txt)?$
  # What hon skips in a folder: hidden files and folders, and the debris of macOS.
  exclude: (^|/)(\.|__MACOSX/)
  # By default links are left out, and a link out of a pack is a finding.
  types: []
  types_or: [file, symlink]
  # One process, so that a pack with several changed files is checked once.
  require_serial: true
