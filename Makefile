# docs/internals/development.md describes these targets.

# sudo drops Go's usual folder from PATH, and an ordinary user's lacks the sbin folders.
export PATH := $(PATH):/usr/local/go/bin:/usr/sbin:/sbin
export CGO_ENABLED := 0

GOLANGCI_VERSION := 2.12.2
RUFF_VERSION := 0.16.9
MYPY_VERSION := 2.3.0
MODULES := node_modules/.package-lock.json
AUDIT_MODULES := audit/web/node_modules/.package-lock.json
SOURCES := git ls-files --cached --others --exclude-standard
TOGETHER := --no-print-directory --jobs=3 --output-sync=line
LANES := --no-print-directory --jobs=2 --keep-going --output-sync=line

.PHONY: build dist web sdk compile images packages backend-packages cgo check race soak bench audit audit-short
.PHONY: test test-all test-e2e test-packages test-others test-backends test-docker test-vm test-kubernetes test-wine test-engines test-debian
.PHONY: lint lint-go lint-windows lint-cross lint-scripts lint-python lint-web

build:
	go build -o bin/cubicle ./cmd/cubicle

dist: $(MODULES)
	@scripts/need.sh dpkg-deb:dpkg
	rm -rf dist
	go run ./scripts/dist

web: $(MODULES)
	scripts/web.sh

sdk: $(MODULES)
	go run ./scripts/dist -sdks

# The compiler and the linter take a quarter less time if they collect their garbage less often.
compile race lint-go lint-windows: export GOGC := 400

# The race detector needs cgo. The packages of e2e start the real binary, which it would not watch.
# Nor does it watch SQLite's translated C, which it would slow several times over.
UNWATCHED := $(foreach p,modernc.org/sqlite/lib modernc.org/libc/... modernc.org/memory,'-gcflags=$p=-dwarf=false -race=false')
check: lint race
cgo:
	@scripts/need.sh gcc $(if $(wildcard /usr/include/stdlib.h),,libc6-dev)
race: cgo
	CGO_ENABLED=1 go test -vet=off -race -short -gcflags=all=-dwarf=false $(UNWATCHED) $$(go list ./... | grep -v /e2e)

# Building images mostly waits for the network and the disk, so the linters run meanwhile. Both need the
# program's packages, which are compiled first: two Go commands at once would each compile them.
# The tests then run in two lanes: more would starve each other's computers, and one leaves a core idle.
# test-e2e takes one lane to its end. race comes last in the other, where its compiling meets no test that depends on timing.
test:
	@$(MAKE) $(TOGETHER) compile $(MODULES)
	@$(MAKE) $(TOGETHER) images lint $(AUDIT_MODULES)
	@$(MAKE) $(LANES) test-e2e test-packages audit-short race

# lint-go does the vetting.
GO_TEST := go test -vet=off -count=1 -timeout=25m -parallel=2
# These are the tests of the other backends, in packages that test-packages and test-e2e run too.
ON_DOCKER := OneDaemonHasSeveralBackends|TestAdopt
ON_QEMU := VirtualMachine|UnsavedTextSurvivesAFork
# This one compiles the program again, with cgo.
WITH_CGO := PlainBuild
# Only test-all runs these.
SLOW := OrdinaryUser|OwnRecipe|FromACheckout
SLOW_ON_DOCKER := UnderAWarmPool|SignInOnce|Office

test-e2e:
	$(GO_TEST) -skip '^TestCluster|$(ON_DOCKER)|$(ON_QEMU)|$(WITH_CGO)|$(SLOW)' ./e2e

# These test the backends that need nothing more installed, and what is shipped: the SDKs and the packages.
OTHERS := e2e/host e2e/presence internal/backend/fly internal/backend/kubernetes e2e/sdk e2e/install scripts/dist
test-others: cgo $(MODULES)
	$(GO_TEST) -skip '^TestCluster|$(SLOW)' -p 1 $(addprefix ./,$(OTHERS))
	$(GO_TEST) -run '$(WITH_CGO)' ./e2e

# race has run all the tests of the other packages.
WITH_COMPUTERS = $(sort $(dir $(shell $(SOURCES) 'e2e/*_test.go'; $(SOURCES) '*_test.go' | xargs grep -lE 'testing\.Short|/testbed"')))
ELSEWHERE := e2e/ e2e/wine/% e2e/debian/ internal/backend/docker/% internal/backend/vm/% $(addsuffix /,$(OTHERS))
test-packages:
	$(GO_TEST) -skip '^TestCluster|$(SLOW)' -p 1 $(addprefix ./,$(filter-out $(ELSEWHERE),$(WITH_COMPUTERS)))

# The longest come first.
test-backends: backend-packages images $(MODULES)
	@$(MAKE) $(LANES) test-wine test-docker test-others test-vm test-kubernetes

test-all: test
	$(MAKE) test-backends
	$(MAKE) lint-cross
	$(GO_TEST) -p 1 -run '$(SLOW)' ./e2e ./internal/backend/local
	CUBICLE_TEST_BACKEND=docker scripts/with-docker.sh $(GO_TEST) -run '$(SLOW_ON_DOCKER)' ./e2e
	$(MAKE) $(LANES) test-debian test-engines

# These end-to-end tests run on `local` too.
BOTH := OutlastsItsDaemon|TwoClientsAndTwoComputers|AComputersLife/(five|a_job)|TestNetwork/^(allow_a_mock|programs)|TestDesktop/two_clients
test-docker: backend-packages
	scripts/with-docker.sh $(GO_TEST) -p 1 ./internal/backend/docker/...
	scripts/with-docker.sh $(GO_TEST) -run '$(ON_DOCKER)' ./e2e
	CUBICLE_TEST_BACKEND=docker scripts/with-docker.sh $(GO_TEST) -run '$(BOTH)' ./e2e

test-engines: images
	for engine in --newest --podman; do \
		scripts/with-docker.sh $$engine $(GO_TEST) ./internal/backend/docker && \
		CUBICLE_TEST_BACKEND=docker scripts/with-docker.sh $$engine $(GO_TEST) -run '$(BOTH)' ./e2e || exit; \
	done

test-debian: backend-packages
	disk=$$(scripts/debian-disk.sh) && CUBICLE_TEST_DEBIAN=$$disk $(GO_TEST) -timeout=2h -v ./e2e/debian

test-vm: backend-packages
	go run ./scripts/images -vm
	$(GO_TEST) -p 1 ./internal/backend/vm/...
	$(GO_TEST) -run '$(ON_QEMU)' -skip '$(SLOW)' ./e2e

# The cluster has no way out, so the modules are fetched before it starts.
test-kubernetes: backend-packages
	go list -deps -test ./internal/backend/kubernetes ./e2e ./cmd/cubicle >/dev/null
	scripts/with-cluster.sh $(GO_TEST) -p 1 -run '^TestCluster' ./internal/backend/kubernetes ./e2e

# The tests in _windows_test.go files are built for Windows, and run under Wine. Those of e2e/wine drive the Windows build from outside.
WINDOWS_TESTS = $(shell $(SOURCES) '*_windows_test.go')
test-wine: backend-packages lint-windows
	GOOS=windows go list -deps -test ./... >/dev/null
	$(if $(WINDOWS_TESTS),GOOS=windows scripts/with-wine.sh $(GO_TEST) -p 1 -exec wine $(sort $(addprefix ./,$(dir $(WINDOWS_TESTS)))) \
		-run "^($$(sed -n 's/^func \(Test[A-Za-z0-9_]*\).*/\1/p' $(WINDOWS_TESTS) | paste -sd '|'))$$")
	CONDA_SUBDIR=win-64 scripts/conda.sh pwsh powershell=7.5.4 >/dev/null
	scripts/with-wine.sh $(GO_TEST) ./e2e/wine

# With no SEED, each soak takes a new one.
soak: export CUBICLE_FAULT_SEED := $(or $(SEED),$(shell date +%s))
soak: export CUBICLE_FAULT_ROUNDS := $(or $(ROUNDS),20)
soak: images backend-packages
	go test -v -count=1 -timeout=0 -parallel=2 ./e2e/faults
	CUBICLE_TEST_BACKEND=docker scripts/with-docker.sh go test -v -count=1 -timeout=0 -parallel=2 ./e2e/faults
	CUBICLE_SOAK=1 go test -v -count=1 -timeout=0 -run UnsavedTextSurvivesAFork ./e2e
	scripts/fuzz.sh $(or $(FUZZTIME),30s)

bench: images backend-packages $(MODULES)
	go run ./bench $(BENCH)

# The audit builds its own image, and takes its servers from conda-forge. The short one needs neither.
audit: images $(MODULES) $(AUDIT_MODULES)
	go run ./audit $(AUDIT)

audit-short: $(MODULES) $(AUDIT_MODULES)
	node_modules/.bin/tsc --project audit/web
	go run ./audit -apps hazards,codemirror,quill,react-select,sortable,xterm -actions 45 -load idle -lanes 2 -coverage=false

$(AUDIT_MODULES): audit/web/package-lock.json | packages
	npm ci --prefix audit/web

packages:
	@scripts/need.sh runc mmdebstrap mount newuidmap:uidmap unshare:util-linux ip:iproute2 curl mkfs.ext4:e2fsprogs \
		node:nodejs npm python3 chromium Xvfb:xvfb openbox mousepad dbus-daemon /usr/libexec/at-spi-bus-launcher:at-spi2-core \
		tesseract:tesseract-ocr setxkbmap:x11-xkb-utils xrandr:x11-xserver-utils vpxenc:vpx-tools

QEMU := $(if $(filter aarch64,$(shell uname -m)),qemu-system-aarch64:qemu-system-arm,qemu-system-x86_64:qemu-system-x86)
backend-packages: packages
	@scripts/need.sh dockerd:docker.io $(QEMU) qemu-img:qemu-utils genisoimage mcopy:mtools wimlib-imagex:wimtools \
		$(if $(wildcard /usr/share/OVMF),,ovmf)

images: packages
	go run ./scripts/images

compile:
	go list -export ./cmd/cubicle ./scripts/images >/dev/null

lint: lint-go lint-scripts lint-python lint-web

WINDOWS_PACKAGES = $(sort $(addprefix ./,$(dir $(shell $(SOURCES) '*_windows.go' '*_windows_test.go'))))
# A cached finding names the checkout that it came from, and its nolint comment is looked for there. So checkouts share no cache.
lint-go lint-windows: export GOLANGCI_LINT_CACHE := $(CURDIR)/bin/lint-cache
GOLANGCI = lint=$$(scripts/conda.sh golangci-lint golangci-lint=$(GOLANGCI_VERSION))
lint-go:
	$(GOLANGCI) && "$$lint" run ./...

# It compiles everything again, so it goes with the tests under Wine, which need that too.
lint-windows:
	$(GOLANGCI) && GOOS=windows "$$lint" run $(WINDOWS_PACKAGES)

# The tests build for Windows. Nothing runs this build, so it is not optimized.
lint-cross:
	GOOS=darwin GOARCH=arm64 go build -gcflags='all=-N -l' ./...

lint-scripts:
	@scripts/need.sh shellcheck
	$(SOURCES) | xargs grep -slIE '^#!.*[/ ](ba)?sh$$' | grep -v '\.go$$' | xargs shellcheck --severity=warning

# mypy.ini names the source. Tests and fixtures get ruff alone.
lint-python:
	ruff=$$(scripts/conda.sh ruff ruff=$(RUFF_VERSION)) && $(SOURCES) '*.py' | xargs "$$ruff" check --no-cache
	mypy=$$(scripts/conda.sh mypy mypy=$(MYPY_VERSION)) && "$$mypy" --strict

lint-web: $(MODULES)
	node_modules/.bin/tsc
	node_modules/.bin/tsc --project internal/guest/browser/page
	node_modules/.bin/tsc --project internal/guest/browser/probe
	node_modules/.bin/tsc --project web
	node_modules/.bin/biome check --error-on-warnings
	scripts/web.sh --check

$(MODULES): package-lock.json
	@scripts/need.sh node:nodejs npm
	npm ci
