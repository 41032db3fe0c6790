PREFIX ?= $(HOME)/.local
export CGO_ENABLED = 0

.PHONY: build demo test lint bench install release generate data model clean

build:
	go build -o bin/ ./cmd/...

demo: build
	bin/sample rank --len 7
	@echo
	bin/sample ipsum --paragraphs 1

test:
	go test ./...
	@go test -v -run BrowserIsFound ./internal/web | sed -n 's/.*skipped:/Skipped:/p'

lint:
	go vet ./...
	golangci-lint run
	ruff check scripts
	ruff format --check scripts
	mypy --strict --ignore-missing-imports --allow-subclassing-any scripts

# For example: make bench ARGS="avx2 shapes --rounds 1"
bench: build
	scripts/bench.sh $(ARGS)

install: build
	install -d "$(DESTDIR)$(PREFIX)/bin"
	install bin/train bin/sample "$(DESTDIR)$(PREFIX)/bin"

release:
	scripts/release.sh

generate:
	go generate ./...

data:
	scripts/data.sh

model:
	scripts/model.sh

clean:
	rm -rf bin dist
