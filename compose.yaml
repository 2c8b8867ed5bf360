name: mancalabot

services:
  bot:
    build: .
    env_file: .env
    environment:
      # These win over .env, whose values may be meant for a run outside the container.
      MANCALA_DB: /data/mancala.db
      MANCALA_BACKUP_DIR: /data/backups
      MANCALA_LISTEN: ":8080"
    # To read /healthz and /metrics from this host:
    # ports: ["127.0.0.1:8080:8080"]
    volumes:
      - data:/data
    restart: unless-stopped
    stop_grace_period: 15s
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

volumes:
  data:
    name: mancala
