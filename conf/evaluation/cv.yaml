name: cv
folds: 3  # also for calibration and inside a sweep, under dev and holdout
repeats: 1  # repeat the folds, dealt anew each time
learning_curve: false  # also train on smaller shares of the documents
