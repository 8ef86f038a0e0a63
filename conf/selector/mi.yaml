defaults: [_ranked, _self_]
name: mi
_target_: indic_exp.features.selection.MutualInformation
