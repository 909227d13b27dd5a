GOLANGCI_LINT_VERSION := v2.16.0
TOOLS := $(CURDIR)/.tools
GOLANGCI_LINT := $(shell go env GOPATH)/bin/golangci-lint-$(GOLANGCI_LINT_VERSION)
DIST := dist
VERSION = $(shell git describe --tags --always --dirty 2>/dev/null)
PLATFORMS := linux-amd64 linux-arm64 darwin-amd64 darwin-arm64 windows-amd64 windows-arm64
NODE_MODULES := frontend/node_modules/.package-lock.json

.PHONY: test lint test-go test-browser binary chromium firefox numpy nginx format dist pictures bench bench-peers bench-cluster soak fuzz cluster localcluster

## test installs what it lacks, then runs every check.
test: lint test-go test-browser

lint: $(GOLANGCI_LINT) $(NODE_MODULES)
	$(GOLANGCI_LINT) run
	cd cmd/bench && GOOS=linux $(GOLANGCI_LINT) run
	cd frontend && npx biome ci --error-on-warnings . && npx tsc

test-go:
	go mod download
	@# Built now, so that the first run's compiling does not starve the cluster's tests.
	go tool -n nats-server >/dev/null && go -C cmd/chalknet/testdata/natscli tool -n nats >/dev/null
	go test -race -parallel 4 ./...

test-browser: binary chromium firefox numpy nginx $(NODE_MODULES)
	cd frontend && npx playwright test

format: $(GOLANGCI_LINT) $(NODE_MODULES)
	$(GOLANGCI_LINT) fmt
	cd cmd/bench && $(GOLANGCI_LINT) fmt
	cd frontend && npx biome check --write .

bench: bench-peers bench-cluster chromium $(NODE_MODULES)
	go test -run '^$$' -bench . -timeout 20m ./...
	cd frontend && for each in training screens hall explore drawing replay; do node bench/$$each.js || exit; done

## bench-peers needs Linux, two cores and a limit of 20,000 open files.
bench-peers: binary
	cd frontend/bench/peers && npm ci
	cd cmd/bench && go build -o $(TOOLS)/bench && for each in rush moments wide; do taskset -c 1 $(TOOLS)/bench -chart ../../docs/rush.svg $$each || exit; done

bench-cluster: localcluster
	cd cmd/bench && go build -o $(TOOLS)/bench && for each in rush wide; do \
		taskset -c 1 $(TOOLS)/bench -cluster $(TOOLS)/localcluster -only Chalknet -halls 1x300,1x3000 $$each || exit; done

## soak takes about 40 minutes, and needs a limit of 20,000 open files.
soak:
	go test ./cmd/chalknet -v -timeout 1h -run 'Kill|Flat|MemoryCap' -takeover 5s -kills 100 -soak 30m -hall 19000

fuzz:
	for each in room:Command demos:Scene demos:Lesson demos/table:Table demos/playground:Link room/recording:Reader; do \
		go test ./$${each%:*} -run '^$$' -fuzz Fuzz$${each#*:} -fuzztime 30s -fuzzminimizetime 1x || exit; done

## dist makes an archive of the program and its docs for each platform, and their checksums.
dist:
	mkdir -p "$(DIST)" && rm -f "$(DIST)"/chalknet-*.tar.gz "$(DIST)"/chalknet-*.zip
	set -e; for platform in $(PLATFORMS); do \
		name=chalknet-$$platform; mkdir -p "$(DIST)/$$name"; cp -R README.md CHANGELOG.md docs "$(DIST)/$$name"; \
		CGO_ENABLED=0 GOOS=$${platform%-*} GOARCH=$${platform#*-} go build -trimpath -ldflags '-s -w -X main.version=$(VERSION)' -o "$(DIST)/$$name/" ./cmd/chalknet; \
		(cd "$(DIST)"; case $$platform in windows-*) python3 -m zipfile -c $$name.zip $$name;; *) tar -czf $$name.tar.gz $$name;; esac; rm -r $$name); \
	done
	cd "$(DIST)" && shasum -a 256 chalknet-* > SHA256SUMS

## pictures retakes the README's picture, and puts every screen side by side in .tools.
pictures: binary chromium $(NODE_MODULES)
	cd frontend && node pictures/readme.js && node pictures/sheets.js $(TOOLS)

cluster: localcluster
	$(TOOLS)/localcluster

localcluster: binary
	go build -o $(TOOLS)/localcluster ./cmd/localcluster

binary:
	go build -o $(TOOLS)/chalknet ./cmd/chalknet

chromium: $(NODE_MODULES)
	@if [ -n "$$CHROMIUM" ] || command -v chromium >/dev/null; then :; \
	elif [ -f /etc/debian_version ] && [ "$$(id -u)" = 0 ] && ! grep -qi ubuntu /etc/os-release; then \
		apt-get update -qq && apt-get install -y -qq chromium fonts-noto-core; \
	else cd frontend && npx playwright install chromium; fi

firefox:
	@if command -v firefox-esr >/dev/null || command -v firefox >/dev/null; then :; \
	elif [ -f /etc/debian_version ] && [ "$$(id -u)" = 0 ]; then apt-get update -qq && apt-get install -y -qq firefox-esr; \
	else echo "The tests need firefox on the PATH. Install it with your package manager." >&2; exit 1; fi

## numpy runs the script that the console exports.
numpy:
	@for python in python3 /usr/bin/python3 $(TOOLS)/python/bin/python; do $$python -c 'import numpy' 2>/dev/null && exit 0; done; \
	if [ -f /etc/debian_version ] && [ "$$(id -u)" = 0 ]; then apt-get update -qq && apt-get install -y -qq python3-numpy; \
	else python3 -m venv $(TOOLS)/python && $(TOOLS)/python/bin/pip install -q numpy; fi

## nginx runs the configuration in docs/hosting.md.
nginx:
	@if command -v nginx >/dev/null || [ -x /usr/sbin/nginx ]; then :; \
	elif [ -f /etc/debian_version ] && [ "$$(id -u)" = 0 ]; then apt-get update -qq && apt-get install -y -qq nginx-light; \
	else echo "The tests need nginx. Install it with your package manager." >&2; exit 1; fi

# The version is in its name, so that it replaces no other copy and is built once a machine.
$(GOLANGCI_LINT):
	GOBIN=$(TOOLS) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_LINT_VERSION)
	mkdir -p $(dir $@) && mv $(TOOLS)/golangci-lint $@

$(NODE_MODULES): frontend/package-lock.json
	cd frontend && npm ci
