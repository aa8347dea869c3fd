name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  sdist:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: PyO3/maturin-action@v1
        with:
          command: sdist
          args: --out dist
      - uses: actions/upload-artifact@v7
        with:
          name: sdist
          path: dist

  # From the sdist, so that a file missing from it fails here and not for a user.
  wheels:
    needs: sdist
    strategy:
      fail-fast: false
      matrix:
        # One wheel serves every ordinary Python from 3.11. A free-threaded one needs its own.
        python: ["3.11", 3.14t]
        platform:
          - { os: ubuntu-latest, target: x86_64-unknown-linux-gnu, libc: auto }
          - { os: ubuntu-latest, target: x86_64-unknown-linux-musl, libc: musllinux_1_2 }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu, libc: auto }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl, libc: musllinux_1_2 }
          - { os: macos-latest, target: universal2-apple-darwin, libc: auto }
          - { os: windows-latest, target: x86_64-pc-windows-msvc, libc: auto }
        exclude:
          # Alpine has no free-threaded image to try such a wheel on.
          - { python: 3.14t, platform: { libc: musllinux_1_2 } }
    runs-on: ${{ matrix.platform.os }}
    defaults:
      run:
        shell: bash
    env:
      TRY_OUT: >-
        python -m pip install dist/*.whl pytest hypothesis &&
        python -m pytest tests/snakes/test_seeded_runs.py tests/words/test_released_values.py &&
        ladderlab snakes simulate --games 1e7 --players 2 --seed 1 &&
        ladderlab words solve cold warm
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: sdist
      - run: tar --extract --gzip --strip-components 1 --file ladderlab-*.tar.gz
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.platform.target }}
          args: --release --locked --out dist ${{ matrix.python == '3.14t' && '-i python3.14t' || '' }}
          manylinux: ${{ matrix.platform.libc }}

      - name: Try the wheel on the Python that it was built for
        if: matrix.platform.libc == 'auto'
        run: eval "$TRY_OUT"
      - if: matrix.platform.libc == 'auto' && matrix.python == '3.11'
        uses: actions/setup-python@v6
        with:
          python-version: "3.15"
      - name: Try the wheel on the newest Python
        if: matrix.platform.libc == 'auto' && matrix.python == '3.11'
        run: eval "$TRY_OUT"
      - name: Try the wheel on Alpine, with the oldest and the newest Python
        if: matrix.platform.libc != 'auto'
        run: |
          for version in 3.11 3.15; do
            docker run --rm --volume "$PWD:/source" --workdir /source \
              "python:$version-alpine" sh -c "$TRY_OUT"
          done

      - uses: actions/upload-artifact@v7
        with:
          name: wheel-${{ matrix.platform.target }}-${{ matrix.python }}
          path: dist
