name: Packages

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  package:
    strategy:
      fail-fast: false
      matrix:
        include:
          - {os: ubuntu-22.04, launcher: RetryStorm/bin/retrystorm-cli}
          - {os: windows-latest, launcher: RetryStorm/retrystorm-cli.exe}
          - {os: macos-latest, launcher: RetryStorm.app/Contents/MacOS/retrystorm-cli}
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: "17"
          cache: maven
      - run: mvn -B package -Ppackage
      - name: Try the console launcher
        run: '"target/dist/${{ matrix.launcher }}" run lessons/scenarios/restart.yaml'
      # An uploaded folder would lose its launchers' permissions.
      - run: tar -czf "retrystorm-${{ runner.os }}.tar.gz" -C target/dist .
      - uses: actions/upload-artifact@v4
        with:
          name: retrystorm-${{ runner.os }}
          path: retrystorm-${{ runner.os }}.tar.gz

  course-page:
    runs-on: ubuntu-22.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: "17"
          cache: maven
      - run: mvn -B package -DskipTests
      - run: mkdir site && java -jar target/retrystorm.jar publish course --out site/index.html
      - uses: actions/upload-artifact@v4
        with:
          name: retrystorm-course-page
          path: site/index.html
          if-no-files-found: error
