trials: null  # null: 50, or no limit with a timeout or a grid
timeout: null  # seconds of search
objective: accuracy  # or macro_f1, or f_measure
nested: false  # score by nested cross-validation, in place of held-out test documents
prune: false  # drop a trial whose first folds are below the median
confirm: false  # keep the default unless the winner beats it on fresh folds
batch: 4  # trials proposed together and run side by side
points: 4  # how many values a grid takes from an interval
groups: [selector, model]  # whose spaces are searched
among: {}  # options to choose from, such as model: [svm_linear, svm_rbf]
