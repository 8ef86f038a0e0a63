name: logistic
_target_: indic_exp.models.logistic.Logistic
C: 10.0
class_weight: balanced  # or none
tol: 0.05  # stop when no document's step moves its scores further than this
decision: argmax  # or margin
margin: 0.5  # under decision=margin, the lead that the best log probability needs
space:
  C: tag(log, interval(0.1, 300))
