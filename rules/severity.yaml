version: 1

# A finding's severity, by the share of a step that a fix could save.
severity:
  high_share: 0.05
  medium_share: 0.03
  # Below this, a finding is a folded note.
  note_share: 0.01
