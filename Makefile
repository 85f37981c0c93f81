GOLANGCI_LINT ?= golangci-lint
PLATFORMS := linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64
PEERS := e2e/speed/peers
SPEED := go test -C e2e/speed -run '^$$' -benchtime 1x -timeout 1h

.PHONY: run build install generate test load lint speed speed-wide release

run: build ## Build, serve, and print the address. ARGS='-addr :8080' passes flags.
	./zigzag $(ARGS)

build: generate
	go build -o zigzag .

install: generate ## Put zigzag in Go's bin folder.
	go install .

generate: ## Bundle the page, and fetch its libraries on first use.
	go generate ./...

test: ## Install what the tests need, and run them all.
	.ci/install
	$(MAKE) generate
	cd web && npm test
	go test ./...

load: ## A lecture hall's load on the real binary, on loopback. Linux only.
	go test ./e2e/load -run '^$$' -bench . -benchtime 1x

lint: generate
	$(GOLANGCI_LINT) run ./...
	cd web && npm run lint

speed: generate $(PEERS)/node_modules $(PEERS)/.python ## Time Zigzag beside its peers. ROWS='bfgs|basins' picks rows.
	env -u OPENBLAS_CORETYPE -u OPENBLAS_L2_SIZE $(SPEED) -bench 'Peers/($(ROWS))'

speed-wide: generate ## Time every method on every surface, and list the slowest. ROWS=draft picks ways in.
	$(SPEED) -bench 'Wide/($(ROWS))'

$(PEERS)/node_modules: $(PEERS)/package-lock.json
	cd $(PEERS) && npm ci --ignore-scripts

$(PEERS)/.python:
	micromamba create -q -y -p $(abspath $@) -c conda-forge python=3.14 contourpy=1.4.0 numpy=2.5.5

release: generate ## One archive for each platform, in dist/.
	rm -rf dist
	set -e; for platform in $(PLATFORMS); do \
		name=zigzag-$${platform%/*}-$${platform#*/}; \
		CGO_ENABLED=0 GOOS=$${platform%/*} GOARCH=$${platform#*/} go build -trimpath -ldflags=-s -o dist/$$name/ .; \
		cp -r README.md LICENSE docs dist/$$name/; \
		tar -C dist -czf dist/$$name.tar.gz $$name; \
		rm -r dist/$$name; \
	done
