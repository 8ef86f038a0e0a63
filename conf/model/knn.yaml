name: knn
_target_: indic_exp.models.knn.KNearest
k: 15
votes: weighted  # or majority
decision: argmax  # or margin
margin: 0.1  # under decision=margin, the lead that the best share of votes needs
space:
  k: choice(3, 7, 15, 30)
  votes: choice(weighted, majority)
