version: "2"

run:
  tests: true
  build-tags: [generate]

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
    # Each top-level folder is a layer, and imports only those below it:
    # cli > bot > commands > referee > persistence > internal > mancala.
    # A lax rule allows what it does not deny, and the longer prefix wins.
    depguard:
      rules:
        mancala:
          files: ["${base-path}/mancala/**", "!$test"]
          list-mode: strict
          allow: [$gostd, mancalabot/mancala]
        internal:
          files: ["${base-path}/internal/**", "!$test"]
          list-mode: lax
          allow: [mancalabot/internal, mancalabot/mancala]
          deny: &upward
            - { pkg: mancalabot/, desc: a layer imports only those below it }
        persistence:
          files: ["${base-path}/persistence/**", "!$test"]
          list-mode: lax
          allow: [mancalabot/persistence, mancalabot/internal, mancalabot/mancala]
          deny: *upward
        referee:
          files: ["${base-path}/referee/**", "!$test"]
          list-mode: lax
          allow: [mancalabot/referee, mancalabot/persistence, mancalabot/internal, mancalabot/mancala]
          deny: *upward
        commands:
          files: ["${base-path}/commands/**", "!$test"]
          list-mode: lax
          allow: [mancalabot/commands, mancalabot/referee, mancalabot/persistence, mancalabot/internal, mancalabot/mancala]
          deny: *upward
        bot:
          files: ["${base-path}/bot/**", "!$test"]
          list-mode: lax
          allow: [mancalabot/bot, mancalabot/commands, mancalabot/referee, mancalabot/persistence, mancalabot/internal, mancalabot/mancala]
          deny: *upward
        backends:
          files: [$all, "!${base-path}/cli/**", "!${base-path}/e2e/**", "!${base-path}/persistence/bolt/**", "!$test"]
          deny:
            - { pkg: mancalabot/persistence/bolt, desc: only cli names a backend }
            - { pkg: go.etcd.io/bbolt, desc: use a persistence.Store }
        postgres:
          files: [$all, "!${base-path}/cli/**", "!$test"]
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
