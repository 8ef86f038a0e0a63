defaults: [_base, _self_]
language: bengali
script: Bengali
