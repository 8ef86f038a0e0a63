defaults: [cv, _self_]
name: holdout
