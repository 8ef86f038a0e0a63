name: logistic
_target_: indic_exp.models.logistic.Logistic
C: 10.0
class_weight: balanced  # or none
decision: argmax  # or margin
margin: 0.5  # under decision=margin, the lead that the best log probability needs
space:
  C: tag(log, interval(0.1, 300))
