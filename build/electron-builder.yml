appId: app.wuzi.desktop
productName: Wuzi
directories:
  output: release
  buildResources: build
files:
  - dist/desktop*
  - dist/preload.cjs
  - dist/worker*
  - dist/icon.png
  - dist/page/**
  - LICENSE
npmRebuild: false
electronLanguages: [en, en-US, zh-CN, zh_CN]
electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  enableEmbeddedAsarIntegrityValidation: true
  onlyLoadAppFromAsar: true
  resetAdHocDarwinSignature: true
afterPack: build/after-pack.mjs
toolsets:
  # The default needs FUSE 2, which Ubuntu 24.04 lacks, and always passes --no-sandbox.
  appimage: 1.0.3
extraMetadata:
  # A deb must name a home page, and the project has none.
  homepage: https://wuzi.invalid

win:
  target: [nsis, zip]
nsis:
  oneClick: false
  # The firewall rule and “Open with”. electron-builder's `fileAssociations` would take .sgf from Go programs.
  include: build/installer.nsh
  # A firewall rule needs an administrator.
  perMachine: true
  allowToChangeInstallationDirectory: true

mac:
  target:
    - target: dmg
      arch: [arm64, x64]
  artifactName: ${productName}-${version}-${arch}.${ext}
  category: public.app-category.board-games
  fileAssociations:
    - { ext: sgf, name: SGF game record, role: Viewer, rank: Alternate }
    - { ext: psq, name: Piskvork game record, role: Viewer }
    - { ext: jgs, name: QQ Junqi replay, role: Viewer }
  extendInfo:
    NSLocalNetworkUsageDescription: >-
      Wuzi finds and plays with people on your local network.
      Wuzi 需要通过本地网络查找棋友并对弈。

linux:
  target: [AppImage, deb, tar.gz]
  category: Game;BoardGame
  maintainer: The Wuzi developers
  executableName: wuzi-desktop
  syncDesktopName: true
  fileAssociations:
    - { ext: sgf, name: SGF game record, mimeType: application/x-go-sgf }
    - { ext: psq, name: Piskvork game record, mimeType: application/x-piskvork }
    - { ext: jgs, name: QQ Junqi replay, mimeType: application/x-qq-junqi-replay }
deb:
  # This replaces electron-builder's list, which is all but the last two.
  depends:
    - libgtk-3-0
    - libnotify4
    - libnss3
    - libxss1
    - libxtst6
    - xdg-utils
    - libatspi2.0-0
    - libuuid1
    - libsecret-1-0
    - libgbm1
    # On Ubuntu 24.04 the old name is also provided by an OSS shim, which lacks symbols that Chromium needs.
    - libasound2t64 | libasound2
