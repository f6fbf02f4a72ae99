version: "2"

run:
  allow-parallel-runners: true

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - errorlint
    - gocheckcompilerdirectives
    - gocritic
    - intrange
    - nilnesserr
    - nolintlint
    - reassign
    - rowserrcheck
    - unconvert
    - usestdlibvars
  settings:
    gocritic:
      disabled-checks: [appendAssign, ifElseChain]
    errorlint:
      errorf: false # An error is wrapped only where callers may depend on its cause.
    nolintlint:
      require-explanation: true
      require-specific: true
      allow-unused: true # Some apply to one platform only.
    staticcheck:
      checks: [all, -QF*, -ST1000, -ST1003, -ST1020, -ST1021, -ST1022] # Rewrites and wording are left to taste.
  exclusions:
    presets:
      - std-error-handling
    rules:
      # A test's set-up that fails shows in its assertions.
      - path: _test\.go$
        linters: [errcheck]

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
