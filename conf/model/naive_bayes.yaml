name: naive_bayes
_target_: indic_exp.models.naive_bayes.MultinomialNB
alpha: 0.02
decision: argmax  # or margin
margin: 1.0  # under decision=margin, the lead that the best log posterior needs
space:
  alpha: tag(log, interval(0.001, 3))
