version: "2"
linters:
  default: standard
  enable: [bodyclose, errorlint, gocritic, misspell, nilerr, unconvert, unparam, usestdlibvars]
  exclusions:
    paths: [web/node_modules]
formatters:
  enable: [gofmt]
