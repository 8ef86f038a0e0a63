name: svm_poly
_target_: indic_exp.models.kernel_svm.PolySVM
C: 0.5
degree: 2
class_weight: balanced  # or none
memory_gb: 6  # the largest kernel matrix to build
decision: argmax  # or exactly_one, or margin
margin: 0.1  # under decision=margin, the lead that the best score needs
space:
  C: tag(log, interval(0.02, 20))
  degree: choice(1, 2, 3)
