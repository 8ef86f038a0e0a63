name: encoder
encoder: sentence-transformers/LaBSE  # a Hugging Face name, NAME@REVISION, or a folder
mean_depth: 0.5  # the tokens' mean is taken this share of the way up the layers; 0: not at all
first_depth: 1.0  # the same for the first token, which sums up a sentence; 0 halves the time
piece_tokens: 128  # longer documents are cut into pieces, whose vectors are averaged
precision: auto  # bfloat16 where the hardware has it; or float32
space:  # searched with sweep.groups=[features,model]; each depth embeds the corpus once
  mean_depth: choice(0.5, 1.0)
