# One of threshold, keep and top_k; giving one unsets the others.
threshold: null  # keep a term that reaches this score in any category
keep: 0.5  # keep this share of the terms
top_k: null  # keep each category's best so many
count: documents  # or tokens
space:
  keep: tag(log, interval(0.02, 1))
