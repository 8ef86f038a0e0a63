defaults: [_terms, _self_]
name: tfidf
space:
  tf: choice(log, binary, raw)
  word_ngrams: choice(1, 2)
