defaults: [_ranked, _self_]
name: chi2
_target_: indic_exp.features.selection.ChiSquare
