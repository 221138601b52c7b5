BUILD_PACKAGES := gcc libc6-dev pkg-config libsdl2-dev
# Assemblers, a screen to open the window on, and the programs whose files and cores the tests exchange with ours.
TEST_PACKAGES := dasm pasmo cc65 xvfb xauth xdotool x11-xkb-utils fuse-emulator-utils python3-venv \
	fontconfig fonts-droid-fallback \
	retroarch retroarch-dev libretro-gambatte libretro-nestopia libretro-mgba
SKOOLKIT := $(CURDIR)/target/skoolkit

.PHONY: run test bench package build-packages test-packages

# Plays GAME, or else the CHIP-8 demo. Esc leads to the menu and the library.
run: build-packages
	cargo run --locked --release --package corebay -- "$${GAME:-demo:chip8}"

test: test-packages
	PATH="$(SKOOLKIT)/bin:$$PATH" cargo test --locked --workspace --no-fail-fast

# Each core through every interface, and beside those of the libraries in PEERS that take its games. GAMES is a
# folder with the subfolders spectrum, vcs and chip8.
BENCH = cargo run --quiet --locked --release --package corebay -- bench --interfaces $(foreach peer,$(PEERS),--peer '$(peer)')
# One turn in 64 starts the game again.
STICK := Pad1 A,Pad1 Left,Pad1 Up,Pad1 Right,Pad1 A,Pad1 Down,Pad1 Right
STICKS := $(STICK),$(STICK),$(STICK)
bench: build-packages
	$(BENCH) --warmup 50 --frames 3000 "$${GAMES:?name the folder of games}"/spectrum/*
	$(BENCH) --frames 8000 --play 'Pad1 Start,$(STICKS),$(STICKS),$(STICKS)' "$$GAMES"/vcs/*
	$(BENCH) --warmup 20 --frames 300 --option speed=100000 --option vblank=off "$$GAMES"/chip8/*

# A .deb and a tarball, in target/package.
package: build-packages
	@.ci/need dpkg-dev
	cargo build --locked --release --package corebay
	host/packaging/build target/release/corebay target/package

build-packages:
	@.ci/need $(BUILD_PACKAGES)

test-packages:
	@.ci/need $(BUILD_PACKAGES) $(TEST_PACKAGES)
	@test -x "$(SKOOLKIT)/bin/rzxplay.py" || { echo "Installing: SkoolKit, into target/skoolkit"; \
		python3 -m venv "$(SKOOLKIT)" && "$(SKOOLKIT)/bin/pip" install --quiet skoolkit==10.1; }
