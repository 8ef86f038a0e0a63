# @package _global_
# Raghuveer and Murthy's Tables 1 to 8; docs/papers.md gives the reason for each setting.
#   python -m indic_exp experiment=raghuveer_murthy corpus.source=sib200
# Every key is pinned, so that a change of the defaults cannot change the study.
defaults:
  - override /features: category_tfidf
  - override /selector: mi
  - override /model: svm_linear
  - override /evaluation: cv
  - override /sweep: none

features:
  tokens: words
  stop_words: 0
  stem: false
  word_ngrams: 1
  char_max: 0
  min_df: 1
  tf: max
  weight: category
  norm: cosine
  dimensions: 0

selector:
  threshold: null
  keep: 1.0  # the study chooses from paper.keep; any other cut-off here replaces that search
  top_k: null
  count: documents

model:
  C: 1.0
  loss: hinge
  class_weight: none
  tol: 0.01
  decision: exactly_one

evaluation:
  folds: 3
  repeats: 1

paper:
  name: raghuveer_murthy
  corpora: [assamese, bengali, gujarati, hindi, kannada, malayalam, odia, punjabi, tamil, telugu]
  inner_folds: 3
  negligible: 0.01  # a gain that is surely under this is no gain
  keep: [1.0, 0.7, 0.5, 0.3, 0.2, 0.1, 0.05, 0.02]
  k: [3, 7, 15, 30]
  gamma: [0.6, 0.8, 1.0]
  degree: [1, 2, 3]
  # What each of the other systems changes in the recipe above.
  systems:
    naive_bayes:
      features: {tf: raw, weight: none, norm: none}
      model:
        _target_: indic_exp.models.naive_bayes.MultinomialNB
        alpha: 1.0
        decision: argmax
    knn:
      model:
        _target_: indic_exp.models.knn.KNearest
        votes: majority
        decision: argmax
    svm_rbf:
      model:
        _target_: indic_exp.models.kernel_svm.RbfSVM
        C: ${oc.select:model.C,1.0}
        class_weight: ${oc.select:model.class_weight,none}
        decision: ${model.decision}
        margin: ${model.margin}
        memory_gb: 6
    svm_poly:
      model:
        _target_: indic_exp.models.kernel_svm.PolySVM
        C: ${oc.select:model.C,1.0}
        class_weight: ${oc.select:model.class_weight,none}
        decision: ${model.decision}
        margin: ${model.margin}
        memory_gb: 6
  # The corpus of Tables 7 and 8, with the keys of `corpus`. paper.second=null leaves it out.
  second:
    language: null
    source: null
    path: null
    splits: null
    join: null
    per_category: null
    text_column: null
    label_column: null
    group_column: null
    encoding: null
  # While it has neither source nor path, it follows from the first corpus's source.
  second_for:
    sample: {language: telugu, source: sample}
    sib200: {language: telugu, source: l3cube_headlines, splits: dev, per_category: 80}
    l3cube_headlines: {language: telugu, source: sib200}
    l3cube_articles: {language: telugu, source: sib200}
