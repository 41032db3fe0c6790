version: "2"
linters:
  default: standard
  enable: [errorlint, gocritic, misspell, modernize, revive, unconvert, unparam]
  settings:
    errcheck:
      # Diagnostics have nowhere left to report a failure; results go through a writer whose Flush is checked.
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
