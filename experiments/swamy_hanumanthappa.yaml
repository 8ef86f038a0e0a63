# @package _global_
# Narayana Swamy and Hanumanthappa's study; docs/papers.md gives the reason for each setting.
# On 300 documents in the paper's shape:
#   python -m indic_exp experiment=swamy_hanumanthappa corpus.source=sib200 corpus.splits=all corpus.join=10
# Every key is pinned, so that a change of the defaults cannot change the study.
defaults:
  - override /features: binary
  - override /selector: none
  - override /model: naive_bayes
  - override /evaluation: cv
  - override /sweep: none

features:
  tokens: words
  stop_words: 30
  stem: true
  word_ngrams: 1
  char_max: 0
  min_df: 1
  tf: binary
  weight: none
  norm: none
  dimensions: 0

model:
  alpha: 1.0
  decision: argmax

evaluation:
  folds: 10
  repeats: 1

paper:
  name: swamy_hanumanthappa
  corpora: [dravidian]
  inner_folds: 3
  negligible: 0.01  # a gain that is surely under this is no gain
  k: [3, 7, 15, 30]
  # What each of the other systems changes in the recipe above.
  systems:
    knn:
      model:
        _target_: indic_exp.models.knn.KNearest
        votes: weighted
        decision: argmax
    c45:
      model:
        _target_: indic_exp.models.c45.C45
        confidence: 0.25
        min_leaf: 2
        decision: argmax
