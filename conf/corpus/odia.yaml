defaults: [_base, _self_]
language: odia
script: Oriya
