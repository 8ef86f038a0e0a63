defaults: [word_char, encoder, _self_]
name: hybrid
encoder_weight: 0.85  # the embedding's length; the terms together have length 1
space:
  encoder_weight: tag(log, interval(0.4, 2))
