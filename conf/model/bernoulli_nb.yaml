name: bernoulli_nb
_target_: indic_exp.models.naive_bayes.BernoulliNB
alpha: 0.1
decision: argmax  # or margin
margin: 1.0  # under decision=margin, the lead that the best log posterior needs
space:
  alpha: tag(log, interval(0.001, 3))
