name: c45
_target_: indic_exp.models.c45.C45
confidence: 0.25  # lower prunes more
min_leaf: 2
decision: argmax  # or margin
margin: 0.1  # under decision=margin, the lead that the best share of a leaf needs
space:
  confidence: interval(0.05, 0.5)
  min_leaf: choice(1, 2, 4, 8)
