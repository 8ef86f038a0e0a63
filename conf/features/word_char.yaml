defaults: [_terms, _self_]
name: word_char
word_ngrams: 2
char_max: 4
max_terms: 300000
weight: idf_icf
word_weight: 0.5
phrase_weight: 0.5
space:
  char_max: choice(3, 4, 5)
  word_weight: tag(log, interval(0.1, 2))
