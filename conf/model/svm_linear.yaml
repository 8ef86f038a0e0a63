name: svm_linear
_target_: indic_exp.models.linear_svm.LinearSVM
C: 0.8
loss: squared_hinge  # or hinge
class_weight: balanced  # or none
tol: 0.3  # stop when the projected gradients lie this close together
decision: argmax  # or exactly_one, or margin
margin: 0.1  # under decision=margin, the lead that the best score needs
space:
  C: tag(log, interval(0.05, 50))
