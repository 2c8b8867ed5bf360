FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG VERSION
# .ci/run runs the next line too, so keep it on one line.
RUN CGO_ENABLED=0 go build -trimpath -ldflags "-s -w -X mancalabot/cli.version=$VERSION" -o mancalabot .
RUN mkdir /data

# This base holds CA certificates and no shell.
FROM gcr.io/distroless/static-debian12:nonroot
COPY --from=build /src/mancalabot /usr/local/bin/mancalabot
# A new named volume takes its owner from this folder.
COPY --from=build --chown=65532:65532 /data /data
USER 65532:65532
# The database's default path is relative, so it lands on the volume.
WORKDIR /data
VOLUME /data
ENV MANCALA_LISTEN=:8080
EXPOSE 8080
HEALTHCHECK --interval=30s --timeout=10s --start-period=1m CMD ["/usr/local/bin/mancalabot", "health"]
ENTRYPOINT ["/usr/local/bin/mancalabot"]
