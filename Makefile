GOLANGCI_LINT_VERSION := v2.16.0
GOTESTSUM_VERSION := v1.13.0
# These paths may hold spaces, so they carry their quotes and are never targets.
TOOLS := "$(CURDIR)/.tools"
REPORTS := $(TOOLS)/reports
GO_BIN := "$(shell go env GOPATH)/bin"
GOLANGCI_LINT := $(GO_BIN)/golangci-lint-$(GOLANGCI_LINT_VERSION)
DIST := dist
VERSION = $(shell git describe --tags --always --dirty 2>/dev/null)
PLATFORMS := linux-amd64 linux-arm64 darwin-amd64 darwin-arm64 windows-amd64 windows-arm64
NODE_MODULES := frontend/node_modules/.package-lock.json
# With these, no test is skipped.
DEBIAN_PACKAGES := chromium-headless-shell curl firefox-esr fonts-noto-core gcc libc6-dev nginx-light perl python3-numpy webkit2gtk-driver xvfb
AS_ROOT = $(if $(filter 0,$(shell id -u)),,sudo)
# On most systems the race detector needs a C compiler.
RACE = $(shell go build -race runtime/race 2>/dev/null && echo -race)

.PHONY: test lint test-go test-node test-browser debian-packages golangci-lint reports binary chromium generate format dist pictures bench bench-peers bench-cluster soak fuzz cluster localcluster locallms
.NOTPARALLEL:

## test runs every check that this computer can, and names the rest. With CI=true, a skip is a failure.
test: $(if $(filter true,$(CI)),debian-packages) lint test-go test-node test-browser
	@node frontend/tests/skipped.js $(REPORTS) $(RACE)

lint: golangci-lint $(NODE_MODULES)
	$(GOLANGCI_LINT) run
	cd cmd/bench && GOOS=linux $(GOLANGCI_LINT) run
	cd frontend && npx biome ci --error-on-warnings . && npx tsc

test-go: reports
	go mod download
	@# Built now, so that the first run's compiling does not starve the cluster's tests.
	go tool -n nats-server >/dev/null && go -C cmd/chalknet/testdata/natscli tool -n nats >/dev/null
	go run gotest.tools/gotestsum@$(GOTESTSUM_VERSION) --hide-summary skipped --jsonfile $(REPORTS)/go.jsonl -- $(RACE) -parallel 4 -timeout 30m ./...

test-node: binary reports
	cd frontend && node --test --test-timeout 120000 --test-reporter spec --test-reporter-destination stdout \
		--test-reporter tap --test-reporter-destination $(REPORTS)/node.tap 'tests/unit/*.test.js'

test-browser: binary locallms chromium reports
	cd frontend && PLAYWRIGHT_JSON_OUTPUT_FILE=$(REPORTS)/browser.json npx playwright test --reporter list,json

## generate writes the client's types and limits from room/protocol.
generate:
	go generate ./room/protocol

format: golangci-lint $(NODE_MODULES)
	$(GOLANGCI_LINT) fmt
	cd cmd/bench && $(GOLANGCI_LINT) fmt
	cd frontend && npx biome check --write .

bench: bench-peers bench-cluster chromium $(NODE_MODULES)
	go test -run '^$$' -bench . -timeout 20m ./...
	cd frontend && for each in training screens hall explore drawing replay slides analyses results; do node bench/$$each.js || exit; done

## bench-peers needs Linux, two cores and a limit of 20,000 open files.
bench-peers: binary
	cd frontend/bench/peers && npm ci
	cd cmd/bench && go build -o $(TOOLS)/bench && for each in rush rooms homework moments wide; do taskset -c 1 $(TOOLS)/bench -chart ../../docs/rush.svg $$each || exit; done
	cd cmd/bench && taskset -c 1 $(TOOLS)/bench -rounds 3 -only 'Chalknet, Centrifuge tuned, Socket.IO tuned, Socket.IO batched, Bun batched' limits

bench-cluster: localcluster
	cd cmd/bench && go build -o $(TOOLS)/bench && for each in rush wide; do \
		taskset -c 1 $(TOOLS)/bench -cluster $(TOOLS)/localcluster -only Chalknet -halls 1x300,1x3000 $$each || exit; done

## soak takes about 40 minutes, and needs a limit of 20,000 open files.
soak:
	go test -tags soak ./cmd/chalknet -v -timeout 1h -run 'Kill|Flat|MemoryCap|NoSpace' -takeover 5s -kills 100 -hall 19000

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
pictures: binary locallms chromium $(NODE_MODULES)
	cd frontend && node pictures/readme.js && node pictures/sheets.js $(TOOLS)

cluster: localcluster
	$(TOOLS)/localcluster

localcluster: binary
	go build -o $(TOOLS)/localcluster ./cmd/localcluster

## locallms is the LMS that browser tests launch from.
locallms:
	go build -o $(TOOLS)/locallms ./cmd/locallms

binary:
	go build -o $(TOOLS)/chalknet ./cmd/chalknet

## chromium fetches Playwright's own, for this user alone, if the system has none. Its tests are skipped if that fails.
chromium: $(NODE_MODULES)
	-@[ -n "$$CHROMIUM" ] || command -v chromium-headless-shell >/dev/null || command -v chromium >/dev/null || (cd frontend && npx playwright install --only-shell chromium)

## debian-packages installs them if one is missing. It does nothing on other systems, whose packages have other names.
debian-packages:
	@if grep -qsx ID=debian /etc/os-release && dpkg-query -W -f '$${db:Status-Status}\n' $(DEBIAN_PACKAGES) 2>&1 | grep -qvx installed; then \
		$(AS_ROOT) apt-get update -qq && $(AS_ROOT) env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq $(DEBIAN_PACKAGES); \
	fi

reports:
	mkdir -p $(REPORTS)

# The version is in its name, so that it replaces no other copy and is built once a machine.
golangci-lint:
	@[ -x $(GOLANGCI_LINT) ] || { GOBIN=$(TOOLS) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_LINT_VERSION) && \
		mkdir -p $(GO_BIN) && mv $(TOOLS)/golangci-lint $(GOLANGCI_LINT); }

$(NODE_MODULES): frontend/package-lock.json
	cd frontend && npm ci
