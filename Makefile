GOLANGCI_LINT ?= golangci-lint
PLATFORMS := linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64
PEERS := e2e/speed/peers
SPEED := go test -C e2e/speed -run '^$$' -benchtime 1x -timeout 1h

.PHONY: run build install generate types test test-long test-wasm test-wasm-engine test-wasm-page load lint speed speed-wide release archive

run: build ## Build, serve, and print the address. ARGS='-addr :8080' passes flags.
	./zigzag $(ARGS)

build: generate
	go build -o zigzag .

install: generate ## Put zigzag in Go's bin folder.
	go install .

generate: ## Bundle the page, fetch its libraries on first use, and build the WebAssembly engine.
	go generate ./...

types: ## Only the page's message types, from Go's.
	go run ./web/generate

# Crowds under a cap on memory, random actions, and walks through every lesson and every kind of page.
LONG_TESTS := TheHeaviestRequests|UnreadReplies|RandomActions|EveryStepOfEveryLesson|NoPageViolatesWCAG

test: ## Install what the tests need, and run them.
	.ci/install
	$(MAKE) generate
	cd web && npm test
	go test -timeout 30m $(TEST_FLAGS) -skip '$(LONG_TESTS)' ./...

test-long: ## The tests that `make test` leaves out. Run that first.
	go test -timeout 30m $(TEST_FLAGS) -run '$(LONG_TESTS)' ./e2e

test-wasm: test-wasm-engine test-wasm-page ## Run tests again on WebAssembly.

# The corpus and the reference rows, under Node. They are found by name, so a new one joins in by itself.
REFERENCE_TESTS := Corpus|Reference|Published|LeastCost|SymPy|NumPy|SciPy|PyTorch|NIST

# Go's runner has little room for an environment.
test-wasm-engine:
	GOOS=js GOARCH=wasm go test -vet=off -exec "env -i 'PATH=$$PATH' '$$(go env GOROOT)/lib/wasm/go_js_wasm_exec'" -run '$(REFERENCE_TESTS)' \
		$$(grep -rlE '^func Test[A-Za-z0-9]*($(REFERENCE_TESTS))' ./engine ./surfaces | xargs -n1 dirname | sort -u)

# The page's browser tests, on an exported site. Those that need a server, or load dozens of pages, stay out.
SITE_TESTS := $(patsubst %,e2e/%_test.go,page inputs double_click maps framing rules settings iterates lessons questions)
NOT_SITE_TESTS := Server|Class|Reconnects|Outage|LecturersOwn|FourRequests|EveryStep

test-wasm-page:
	go test -timeout 30m $(TEST_FLAGS) ./e2e -site -run "$$(grep -ho '^func Test[A-Za-z0-9]*' $(SITE_TESTS) | cut -c6- | paste -sd'|' -)" -skip '$(NOT_SITE_TESTS)'

load: ## A lecture hall's load on the real binary, on loopback. Linux only.
	go test ./e2e/load -run '^$$' -bench . -benchtime 1x

lint: generate
	$(GOLANGCI_LINT) run ./...
	GOOS=js GOARCH=wasm $(GOLANGCI_LINT) run ./server/wasm/...
	cd web && npm run lint

speed: generate $(PEERS)/node_modules $(PEERS)/.python ## Time Zigzag beside its peers. ROWS='bfgs|basins' picks rows.
	env -u OPENBLAS_CORETYPE -u OPENBLAS_L2_SIZE $(SPEED) -bench 'Peers/($(ROWS))'

speed-wide: generate ## Time every method on every surface, and list the slowest. ROWS=draft picks ways in.
	$(SPEED) -bench 'Wide/($(ROWS))'

$(PEERS)/node_modules: $(PEERS)/package-lock.json
	cd $(PEERS) && npm ci --ignore-scripts

$(PEERS)/.python: $(PEERS)/conda.txt
	rm -rf $@
	micromamba create -y -p $(abspath $@) -c conda-forge -f $<

release: generate ## One archive for each platform, in dist/, with checksums.
	rm -rf dist
	mkdir dist
	set -e; for platform in $(PLATFORMS); do $(MAKE) archive GOOS=$${platform%/*} GOARCH=$${platform#*/}; done
	cd dist && shasum -a 256 zigzag-* > SHA256SUMS

ARCHIVE = zigzag-$(GOOS)-$(GOARCH)

# The licences are Go's, the page's libraries', and those at the top of each module and package
# that the binary holds, which is where the fonts' are too.
archive: export CGO_ENABLED = 0
archive:
	go build -trimpath -ldflags=-s -o dist/$(ARCHIVE)/ .
	cp -R README.md CHANGELOG.md LICENSE docs dist/$(ARCHIVE)/
	mkdir -p dist/$(ARCHIVE)/licences/page
	cp static/third_party/*.txt static/engine/licences.txt dist/$(ARCHIVE)/licences/page/
	cp "$$(go env GOROOT)/LICENSE" dist/$(ARCHIVE)/licences/Go.txt
	go list -deps -f '{{if and .Module (not .Module.Main)}}{{.Module.Path}} {{.Module.Dir}}{{"\n"}}{{.ImportPath}} {{.Dir}}{{end}}' . | sort -u | \
	while read -r name folder; do ls "$$folder" | grep -iE 'licen[cs]e|notice|patents' | while read -r file; do \
		mkdir -p dist/$(ARCHIVE)/licences/$$name && cp -R "$$folder/$$file" dist/$(ARCHIVE)/licences/$$name/ || exit 1; \
	done || exit 1; done
	cp "$$(go list -m -f '{{.Dir}}' eliasnaur.com/font)/noto/OFL.txt" dist/$(ARCHIVE)/licences/Noto-Sans-JP.txt
	chmod -R u+w dist/$(ARCHIVE)
	cd dist && $(if $(filter windows,$(GOOS)),zip -qr $(ARCHIVE).zip,tar -czf $(ARCHIVE).tar.gz) $(ARCHIVE)
	rm -r dist/$(ARCHIVE)
