name: Installers

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - run: sudo .ci/run

  test-minimum-versions:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: installers/from_source.sh dev
      - name: Downgrade each direct dependency to its declared minimum
        run: |
          python -m pip install uv
          uv pip compile pyproject.toml --extra training --resolution lowest-direct \
            --only-binary :all: --torch-backend cpu --output-file "$RUNNER_TEMP/minimum.txt"
          uv pip install --python .venv --torch-backend cpu --requirement "$RUNNER_TEMP/minimum.txt"
      - run: .venv/bin/pytest

  build:
    needs: test
    strategy:
      fail-fast: false
      matrix:
        include:
          # A bundle runs on no Linux older than the one that built it.
          - os: ubuntu-24.04
            image: ubuntu:22.04
          - os: windows-2022
          - os: macos-15
    runs-on: ${{ matrix.os }}
    container:
      # With an empty image, the job runs on the runner itself.
      image: ${{ matrix.image }}
      # The smoke test creates a network namespace.
      options: --init --cap-add SYS_ADMIN --security-opt apparmor=unconfined
    timeout-minutes: 120
    env:
      SIGN_WINDOWS: ${{ github.ref_type == 'tag' && secrets.AZURE_CLIENT_SECRET != '' }}
      SIGN_MACOS: ${{ github.ref_type == 'tag' && secrets.MACOS_CERTIFICATE != '' }}
    steps:
      - uses: actions/checkout@v4
      - name: Prepare the container
        if: runner.os == 'Linux'
        env:
          DEBIAN_FRONTEND: noninteractive
        run: |
          apt-get update
          apt-get install -y ca-certificates libexpat1 libreadline8 libsqlite3-0 lsb-release
          xargs apt-get install -y < installers/linux/build-packages.txt
          {
            # The Pythons in the runner's tool cache need a newer glibc than the container's.
            echo AGENT_TOOLSDIRECTORY=/opt/container-tools
            # On Linux, PyPI's torch depends on CUDA.
            echo PIP_EXTRA_INDEX_URL=https://download.pytorch.org/whl/cpu
            echo LANG=C.UTF-8
          } >> "$GITHUB_ENV"
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: python -m pip install --constraint installers/constraints.txt --editable '.[installers]'
      - name: Check that the tag is the version
        if: github.ref_type == 'tag'
        run: test "$GITHUB_REF_NAME" = "v$(cd installers && python -c 'import product; print(product.VERSION, end="")')"

      - name: Install the client of Azure Artifact Signing
        if: runner.os == 'Windows' && env.SIGN_WINDOWS == 'true'
        shell: pwsh
        run: |
          nuget install Microsoft.ArtifactSigning.Client -ExcludeVersion -OutputDirectory $env:RUNNER_TEMP
          $signingLibrary = Get-Item "$env:RUNNER_TEMP\Microsoft.ArtifactSigning.Client\bin\x64\Azure.CodeSigning.Dlib.dll"
          "AZURE_SIGNING_DLIB=$($signingLibrary.FullName)" >> $env:GITHUB_ENV
      - name: Import the Apple certificate
        if: runner.os == 'macOS' && env.SIGN_MACOS == 'true'
        env:
          CERTIFICATE: ${{ secrets.MACOS_CERTIFICATE }}
          PASSWORD: ${{ secrets.MACOS_CERTIFICATE_PASSWORD }}
        run: installers/macos/import_certificate.sh

      - run: python installers/build.py
        env:
          DEBFULLNAME: ${{ vars.DEBFULLNAME }}
          DEBEMAIL: ${{ vars.DEBEMAIL }}
          AZURE_SIGNING_ENDPOINT: ${{ vars.AZURE_SIGNING_ENDPOINT }}
          AZURE_SIGNING_ACCOUNT: ${{ vars.AZURE_SIGNING_ACCOUNT }}
          AZURE_SIGNING_PROFILE: ${{ vars.AZURE_SIGNING_PROFILE }}
          AZURE_TENANT_ID: ${{ env.AZURE_SIGNING_DLIB && secrets.AZURE_TENANT_ID }}
          AZURE_CLIENT_ID: ${{ env.AZURE_SIGNING_DLIB && secrets.AZURE_CLIENT_ID }}
          AZURE_CLIENT_SECRET: ${{ env.AZURE_SIGNING_DLIB && secrets.AZURE_CLIENT_SECRET }}
          APPLE_ID: ${{ env.MACOS_IDENTITY && secrets.APPLE_ID }}
          APPLE_TEAM_ID: ${{ env.MACOS_IDENTITY && secrets.APPLE_TEAM_ID }}
          APPLE_PASSWORD: ${{ env.MACOS_IDENTITY && secrets.APPLE_PASSWORD }}

      - name: Install, smoke-test and remove the .deb
        if: runner.os == 'Linux'
        run: |
          apt-get install -y ./dist/motjuste_*.deb
          python tests/installers/smoke.py /usr/bin
          apt-get remove -y motjuste
          test ! -e /usr/lib/motjuste
      - name: Install, smoke-test and remove the setup
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          $silentOptions = "/VERYSILENT", "/SUPPRESSMSGBOXES"
          # The default directory contains the user's name, which may have an accent.
          $installDirectory = "$env:LOCALAPPDATA\Hélène\motjuste"
          Start-Process (Get-Item dist\*-setup.exe).FullName ($silentOptions + "/DIR=$installDirectory") -Wait
          python tests/installers/smoke.py $installDirectory
          if ($LASTEXITCODE) { exit $LASTEXITCODE }
          Start-Process "$installDirectory\unins000.exe" $silentOptions -Wait
          if (Test-Path "$installDirectory\_internal") { throw "The uninstaller left files." }
      - name: Install and smoke-test the app
        if: runner.os == 'macOS'
        run: |
          hdiutil attach dist/motjuste-*.dmg -nobrowse -mountpoint "$RUNNER_TEMP/image"
          ditto "$RUNNER_TEMP/image/motjuste.app" /Applications/motjuste.app
          hdiutil detach "$RUNNER_TEMP/image"
          python tests/installers/smoke.py /Applications/motjuste.app/Contents/MacOS

      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: screenshots-${{ runner.os }}
          path: build/smoke/*/*.png
      - uses: actions/upload-artifact@v4
        with:
          name: installer-${{ runner.os }}
          path: |
            dist/*.deb
            dist/*.tar.gz
            dist/*-setup.exe
            dist/*.dmg
          compression-level: 0
          retention-days: 7
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: installer-*
          merge-multiple: true
      - name: Attach the installers to the tag's release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum motjuste* > SHA256SUMS
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --draft --generate-notes
          gh release upload "$GITHUB_REF_NAME" --clobber motjuste* SHA256SUMS
