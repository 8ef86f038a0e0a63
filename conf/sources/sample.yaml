credit: The sample bundled with indic_exp
terms: Model-written and model-labelled.
notice: >-
  These texts are a small model-written sample, so the figures are only a demonstration;
  use corpus.source=sib200 or corpus.path=FILE for real data.
folder: sample
languages:
  assamese:
    train: [assamese.csv]
  bengali:
    train: [bengali.csv]
  gujarati:
    train: [gujarati.csv]
  hindi:
    train: [hindi.csv]
  kannada:
    train: [kannada.csv]
  malayalam:
    train: [malayalam.csv]
  odia:
    train: [odia.csv]
  punjabi:
    train: [punjabi.csv]
  tamil:
    train: [tamil.csv]
  telugu:
    train: [telugu.csv]
