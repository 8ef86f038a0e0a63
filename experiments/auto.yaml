# @package _global_
# The best model that the time allows: python -m indic_exp experiment=auto sweep.timeout=60
defaults:
  - override /selector: none
  - override /sweep: optuna

sweep:
  timeout: 60
  confirm: true
  groups: [features, selector, model]
  among:
    features: [word_char, char, tfidf]
    selector: [none, mi]
    model: [svm_linear, svm_rbf, logistic, naive_bayes]
