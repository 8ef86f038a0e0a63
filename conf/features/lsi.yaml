defaults: [_terms, _self_]
name: lsi
dimensions: 200
space:
  dimensions: choice(50, 100, 200, 400)
