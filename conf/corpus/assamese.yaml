defaults: [_base, _self_]
language: assamese
script: Bengali
