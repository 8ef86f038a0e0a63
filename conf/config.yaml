defaults:
  - _self_
  - corpus: telugu
  - features: word_char
  - selector: none
  - model: svm_linear
  - evaluation: cv
  - sweep: none
  - experiment: null

seed: 0
n_jobs: -1  # every core
out: null  # a folder that gets a copy of the run's files
name: null  # the run's name; null: from the corpus, features, selector and model
mlflow_experiment: indic_exp
cluster: null  # a Dask scheduler for a sweep's trials, such as tcp://host:8786
