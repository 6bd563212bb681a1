# On a tag: an archive for each desktop, and the browser's build on GitHub Pages.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

env:
  CARGO_TERM_COLOR: always

jobs:
  web:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.publish.outputs.page_url }}
    outputs:
      address: ${{ steps.publish.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@stable
      - run: cargo web --out site
      - uses: actions/upload-pages-artifact@v3
        with:
          path: site
      - id: publish
        uses: actions/deploy-pages@v4

  archive:
    # The desktop's links lead to the page, if that could be published.
    needs: web
    if: ${{ !cancelled() }}
    strategy:
      fail-fast: false
      matrix:
        include:
          # A program that is built against an older glibc runs on more systems.
          - os: ubuntu-latest
            container: ubuntu:22.04
          - os: windows-latest
          - os: macos-latest
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    permissions:
      contents: write
    env:
      DEFLECTION_SITE: ${{ needs.web.outputs.address }}
    steps:
      - if: matrix.container
        run: apt-get update && apt-get install --yes build-essential ca-certificates curl git pkg-config
        env:
          DEBIAN_FRONTEND: noninteractive
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@stable
      - run: cargo archive
      - uses: softprops/action-gh-release@v2
        with:
          files: |
            target/downloads/*.tar.gz
            target/downloads/*.zip
