#!/usr/bin/env bash
# On a GitHub runner, put the signing certificate in a keychain and set MACOS_IDENTITY.
set -euo pipefail

keychain=$RUNNER_TEMP/signing.keychain-db
certificate_path=$RUNNER_TEMP/certificate.p12
keychain_password=$(uuidgen)

base64 --decode <<<"$CERTIFICATE" >"$certificate_path"
security create-keychain -p "$keychain_password" "$keychain"
security set-keychain-settings -t 21600 "$keychain"
security unlock-keychain -p "$keychain_password" "$keychain"
security import "$certificate_path" -k "$keychain" -P "$PASSWORD" -f pkcs12 -T /usr/bin/codesign
rm "$certificate_path"
security set-key-partition-list -S apple-tool:,apple: -k "$keychain_password" "$keychain" >/dev/null
security list-keychains -d user -s "$keychain" login.keychain-db

identity=$(security find-identity -v -p codesigning "$keychain" | awk '/Developer ID Application/ {print $2}')
echo "MACOS_IDENTITY=${identity:?The certificate is not a Developer ID Application.}" >>"$GITHUB_ENV"
