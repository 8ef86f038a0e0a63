defaults: [_base, _self_]
language: manipuri
script: Bengali
