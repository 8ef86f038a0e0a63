defaults: [_base, _self_]
language: kannada
script: Kannada
