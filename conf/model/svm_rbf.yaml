name: svm_rbf
_target_: indic_exp.models.kernel_svm.RbfSVM
C: 3.0
gamma: 0.3
class_weight: balanced  # or none
memory_gb: 6  # the largest kernel matrix to build
decision: argmax  # or exactly_one, or margin
margin: 0.1  # under decision=margin, the lead that the best score needs
space:
  C: tag(log, interval(0.1, 100))
  gamma: tag(log, interval(0.01, 3))
