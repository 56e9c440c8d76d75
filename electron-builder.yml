appId: app.relevo.desktop
icon: renderer/icon.svg
artifactName: ${name}-${version}-${os}-${arch}.${ext}
directories:
  output: release
publish: null

# Everything is bundled, so no package, and in particular no agent, is copied from node_modules.
files:
  - dist/main
  - dist/renderer
  - '!dist/main/cli.js'
  - '!**/node_modules/**'
npmRebuild: false
extraResources:
  - LICENSE
  - from: dist/THIRD-PARTY-NOTICES.md
    to: THIRD-PARTY-NOTICES.md
electronLanguages: [en, en-US, en-GB, es, es-419, es_419]

electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  enableEmbeddedAsarIntegrityValidation: true
  onlyLoadAppFromAsar: true
  # Changing a fuse breaks the signature without which Apple silicon runs nothing.
  resetAdHocDarwinSignature: true

linux:
  # A deb needs a homepage, which is read from a GitHub remote. Without one, pass -c.extraMetadata.homepage=URL.
  target: [AppImage, deb]
  category: Development
  maintainer: Relevo
  syncDesktopName: true
mac:
  target: dmg
  category: public.app-category.developer-tools
win:
  target: nsis
