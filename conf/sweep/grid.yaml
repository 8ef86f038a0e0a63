defaults:
  - _study
  - _self_
  - override /selector@_global_.selector: mi
name: grid
