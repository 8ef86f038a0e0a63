defaults: [_terms, _self_]
name: binary
tf: binary
weight: none
norm: none
space:
  stop_words: choice(0, 30, 100)
