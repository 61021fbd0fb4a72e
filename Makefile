.PHONY: run test test-windows bench timings windows

SYSTEM := scripts/system-packages
BENCHES := $(patsubst bench/%/main.go,%,$(wildcard bench/*/main.go))
# A row's name starts with its directory, so ONLY also selects what to build.
SELECTED_BENCHES := $(if $(findstring /,$(ONLY)),$(filter $(firstword $(subst /, ,$(ONLY))),$(BENCHES)),$(filter $(ONLY)%,$(BENCHES)))

# Play the demo. With no display, run it under Xvfb and save a screenshot.
run:
	@scripts/run-demo

# Check formatting, lint, and run every test.
test:
	@$(SYSTEM) build display test bench
	@scripts/check

# Cross-build for Windows, and run the tests and a replay of the demo under Wine.
test-windows:
	@scripts/test-windows

# Print name, our ns, peer, its ns, ratio, target and notes. ONLY=draw/ selects rows by prefix.
# UPDATE=1 prints Markdown rows and writes them to docs/benchmarks.md. CHECK=1 only verifies the outputs.
bench:
	@$(if $(SELECTED_BENCHES),,echo "no benchmark starts with $(ONLY); the groups are $(BENCHES)" >&2; exit 2)
	@$(SYSTEM) build display bench
	@cd bench && status=0 && for group in $(SELECTED_BENCHES); do go run ./$$group -only '$(ONLY)' $(if $(CHECK),-check) \
		$(if $(UPDATE),-markdown -update ../docs/benchmarks.md) || status=1; done; exit $$status

# Time what has no peer, such as generating, loading and mixing sound.
timings:
	@$(SYSTEM) build display bench
	go test -p 1 ./gen ./engine/save -run '^$$' -bench .
	go test ./internal/dev -run '^$$' -bench . -benchtime 10x
	cd bench && go test -p 1 ./audio ./narrow ./loading -run '^$$' -bench .

# Cross-build the demo.
windows:
	@$(SYSTEM) windows
	CGO_ENABLED=1 GOOS=windows GOARCH=amd64 CC=x86_64-w64-mingw32-gcc \
		go build -ldflags '-H windowsgui -extldflags -static' -o build/platformer.exe ./examples/platformer
