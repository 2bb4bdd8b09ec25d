version: "2"
run:
  build-tags: [ci]
  timeout: 30m
linters:
  default: standard
  enable: [errorlint, gocritic, misspell, nilerr, unconvert, unparam, wastedassign]
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
