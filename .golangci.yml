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
          files:
            - "**/internal/{document,excerpt,feed,page,policy,robots,text,tokens}/**"
            - "!$test"
          deny:
            - { pkg: net$, desc: this package is pure }
            - { pkg: net/http, desc: this package is pure }
            - { pkg: os, desc: this package is pure }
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
