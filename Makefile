export CGO_ENABLED := 0
export GOFLAGS += -trimpath

VERSION := $(shell git describe --tags --always --dirty 2>/dev/null || echo unreleased)
GOLANGCI := github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.12.2
BENCH ?= .

.PHONY: up down obtain demo build test test-compose bench lint generate

build:
	go build -ldflags '-s -w -X main.version=$(VERSION)' -o bin/longhaul ./cmd/longhaul

up down obtain: build
	@bin/longhaul $@

test demo bench: export LONGHAUL_BINARY := $(CURDIR)/bin/longhaul
# Tests also run by name the servers that `obtain` has unpacked.
test bench: export PATH := $(PATH):$(or $(XDG_CACHE_HOME),$(HOME)/.cache)/longhaul/bin

demo: build
	go build -o bin/demo ./tests/demo
	@bin/demo

# Lab tests mostly wait, so more of them run at once than there are cores.
test: obtain grafana/chain/node_modules/.package-lock.json
	go test -count 1 -p 3 -parallel 4 -timeout 15m ./...

test-compose: obtain
	tests/compose/run.sh

bench: obtain
	go test -run '^$$' -bench '$(BENCH)' -benchtime 1x -timeout 3h ./tests/bench

lint: node_modules/.package-lock.json grafana/chain/node_modules/.package-lock.json
	go vet ./...
	go run $(GOLANGCI) run --allow-parallel-runners ./...
	npx eslint .
	npx tsc
	git grep -lE '^#!.*\b(ba)?sh\b' | xargs shellcheck

generate:
	go run ./docs/generate
	go run ./grafana/generate

%node_modules/.package-lock.json: %package-lock.json
	cd $(dir $<) && npm ci --ignore-scripts --no-audit --no-fund

node_modules/.package-lock.json: package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund
