defaults: [_base, _self_]
language: santali
script: Ol_Chiki
