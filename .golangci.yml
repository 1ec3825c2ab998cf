version: "2"

linters:
  default: standard
  enable: [depguard, errorlint, forbidigo, misspell, nolintlint, unconvert, unparam, usestdlibvars]
  settings:
    forbidigo:
      analyze-types: true
      forbid:
        - pattern: ^net\.(Dial.*|Listen|Listen(Config|IP|MulticastUDP|Packet|TCP|UDP|Unix|Unixgram)|Lookup.*|Resolve.*|DefaultResolver)$
          msg: only egress opens sockets
        - pattern: ^(tls\.(Dial.*|Listen)|http\.(Client|Transport|DefaultClient|DefaultTransport|Get|Head|Post|PostForm|ListenAndServe.*))$
          msg: only egress opens sockets
        - pattern: ^(fmt\.Print.*|print|println|os\.(Stdout|Getenv|LookupEnv|Environ|ExpandEnv))$
          msg: only the CLI uses stdout and the environment
    depguard:
      rules:
        pure:
          files: ["**/internal/{document,excerpt,guard/policy,guard/robots,guard/secrets,hiding,resource}/**", "**/internal/format/**", "!**/internal/format/pdf/*.go", "!**/internal/format/pdf/pdfium/**", "!$test"]
          deny:
            - { pkg: net$, desc: this package is pure }
            - { pkg: net/http, desc: this package is pure }
            - { pkg: os, desc: this package is pure }
        # Each stage knows only what lies after it, and only the root and stages know them all.
        guard:
          files: ["**/internal/guard/**", "!$test"]
          deny:
            - { pkg: github.com/safefetch/safefetch/internal/load, desc: a guard only judges }
            - { pkg: github.com/safefetch/safefetch/internal/format, desc: a guard only judges }
            - { pkg: github.com/safefetch/safefetch/internal/excerpt, desc: a guard only judges }
            - { pkg: github.com/safefetch/safefetch/internal/serve, desc: a guard only judges }
            - { pkg: github.com/safefetch/safefetch/internal/site, desc: a guard only judges }
        load:
          files: ["**/internal/load/**", "!$test"]
          deny:
            - { pkg: github.com/safefetch/safefetch/internal/serve, desc: loading knows nothing of calls }
            - { pkg: github.com/safefetch/safefetch/internal/site, desc: loading knows nothing of calls }
            - { pkg: github.com/safefetch/safefetch/internal/stages, desc: loading knows nothing of calls }
        format:
          files: ["**/internal/format/**", "!$test"]
          deny:
            - { pkg: github.com/safefetch/safefetch/internal/guard, desc: a format sees only a resource }
            - { pkg: github.com/safefetch/safefetch/internal/load, desc: a format sees only a resource }
            - { pkg: github.com/safefetch/safefetch/internal/excerpt, desc: a format sees only a resource }
            - { pkg: github.com/safefetch/safefetch/internal/serve, desc: a format sees only a resource }
            - { pkg: github.com/safefetch/safefetch/internal/site, desc: a format sees only a resource }
            - { pkg: github.com/safefetch/safefetch/internal/stages, desc: a format sees only a resource }
        layout:
          files: ["**/internal/format/pdf/layout/**", "!$test"]
          deny:
            - { pkg: github.com/safefetch/safefetch/internal/format/pdf/pdfium, desc: layout sees only glyphs and lines }
        excerpt:
          files: ["**/internal/{document,excerpt}/**", "!$test"]
          deny:
            - { pkg: github.com/safefetch/safefetch/internal/guard, desc: it sees only a document }
            - { pkg: github.com/safefetch/safefetch/internal/load, desc: it sees only a document }
            - { pkg: github.com/safefetch/safefetch/internal/serve, desc: it sees only a document }
            - { pkg: github.com/safefetch/safefetch/internal/site, desc: it sees only a document }
            - { pkg: github.com/safefetch/safefetch/internal/stages, desc: it sees only a document }
        site:
          files: ["**/internal/site/**", "!$test"]
          deny:
            - { pkg: github.com/safefetch/safefetch/internal/load, desc: a search reads through its Reader }
            - { pkg: github.com/safefetch/safefetch/internal/serve, desc: a search reads through its Reader }
            - { pkg: github.com/safefetch/safefetch/internal/stages, desc: a search reads through its Reader }
  exclusions:
    presets: [std-error-handling]
    rules:
      - path: ^internal/load/egress/
        text: only egress opens sockets
      - path: ^(internal/cli|cmd)/
        text: only the CLI uses stdout
      - path: (_test\.go$|^tools/|^bench/|^internal/testkit/)
        linters: [forbidigo]

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
