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
fileAssociations:
  - ext: sgf
    name: SGF game record
    mimeType: application/x-go-sgf
    role: Viewer
  - ext: psq
    name: Piskvork game record
    mimeType: application/x-piskvork
    role: Viewer
extraMetadata:
  # A deb must name a home page, and the project has none.
  homepage: https://wuzi.invalid

win:
  target: nsis
nsis:
  oneClick: false
  # File associations need an install for the whole machine.
  perMachine: true
  allowToChangeInstallationDirectory: true

mac:
  target: dmg
  category: public.app-category.board-games
  extendInfo:
    NSLocalNetworkUsageDescription: >-
      Wuzi finds and plays with people on your local network.
      Wuzi 需要通过本地网络查找棋友并对弈。

linux:
  target: [AppImage, deb]
  category: Game;BoardGame
  maintainer: The Wuzi developers
  executableName: wuzi-desktop
