version: "2"

run:
  tests: true

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - exhaustive
    - gocritic
    - misspell
    - modernize
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usetesting
  exclusions:
    presets:
      - std-error-handling
  settings:
    exhaustive:
      default-signifies-exhaustive: true
    nolintlint:
      require-explanation: true
      require-specific: true
    # Imports point one way:
    # cli > bot > commands > referee > persistence > match > mancala.
    # A lax rule allows what it does not deny, and the longer prefix wins.
    depguard:
      rules:
        mancala:
          files: ["${base-path}/mancala/**", "!$test"]
          list-mode: strict
          allow: [$gostd, mancalabot/mancala]
        match:
          files: ["${base-path}/internal/match/**", "${base-path}/internal/rating/**", "!$test"]
          list-mode: lax
          allow: [mancalabot/internal/match, mancalabot/internal/rating, mancalabot/mancala]
          deny: &upward
            - pkg: mancalabot/
              desc: imports point one way, from cli down to mancala
        persistence:
          files: ["${base-path}/persistence/**", "!$test"]
          list-mode: lax
          allow: [mancalabot/persistence, mancalabot/internal/match, mancalabot/internal/rating, mancalabot/mancala]
          deny: *upward
        referee:
          files: ["${base-path}/internal/referee/**", "!$test"]
          list-mode: lax
          allow: [mancalabot/internal/referee, mancalabot/persistence, mancalabot/internal/match, mancalabot/internal/rating, mancalabot/mancala]
          deny: *upward
        commands:
          files: ["${base-path}/commands/**", "!$test"]
          deny:
            - { pkg: mancalabot/bot, desc: a handler returns its reply and never sends it }
        cli:
          files: [$all, "!${base-path}/main.go", "!${base-path}/internal/e2e/**", "!$test"]
          deny:
            - { pkg: mancalabot/internal/cli, desc: only main runs the command line }
        backends:
          files: [$all, "!${base-path}/internal/cli/**", "!${base-path}/internal/e2e/**", "!${base-path}/persistence/bolt/**", "!$test"]
          deny:
            - { pkg: mancalabot/persistence/bolt, desc: only cli names a backend }
            - { pkg: go.etcd.io/bbolt, desc: use a persistence.Store }
        postgres:
          files: [$all, "!${base-path}/internal/cli/**", "!$test"]
          deny:
            - { pkg: mancalabot/persistence/postgres, desc: only cli names a backend }
            - { pkg: mancalabot/internal/pgtest, desc: it is for tests }
        pgx:
          files: [$all, "!${base-path}/persistence/postgres/**", "!${base-path}/internal/pgtest/**", "!$test"]
          deny:
            - { pkg: github.com/jackc/pgx, desc: use a persistence.Store }
            - { pkg: github.com/pressly/goose, desc: use a persistence.Store }
        discordgo:
          files: [$all, "!${base-path}/bot/**", "!${base-path}/commands/**", "!$test"]
          deny:
            - { pkg: github.com/bwmarrin/discordgo, desc: only bot and commands know discordgo }
        fakediscord:
          files: ["${base-path}/internal/fakediscord/**", "!$test"]
          deny:
            - { pkg: testing, desc: the stand-in must be usable outside tests }
