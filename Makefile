.PHONY: up down obtain build test

build:
	CGO_ENABLED=0 go build -trimpath -o bin/longhaul ./cmd/longhaul

test:
	go test ./...

up down obtain: build
	@bin/longhaul $@
