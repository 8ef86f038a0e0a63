defaults: [_base, _self_]
language: sindhi
script: Arabic
