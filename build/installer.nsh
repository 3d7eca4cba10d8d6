# What Wuzi adds to electron-builder's Windows installer.

!define WUZI_EXE "$INSTDIR\${APP_EXECUTABLE_FILENAME}"
!define WUZI_RECORD "Wuzi.Record"
!define WUZI_FIREWALL '"$SYSDIR\netsh.exe" advfirewall firewall'

# Lists Wuzi under "Open with", and leaves the extension's default program alone: .sgf is also Go's format.
!macro offerToOpen EXTENSION
  WriteRegStr SHCTX "Software\Classes\.${EXTENSION}\OpenWithProgids" "${WUZI_RECORD}" ""
!macroend

!macro withdrawOffer EXTENSION
  DeleteRegValue SHCTX "Software\Classes\.${EXTENSION}\OpenWithProgids" "${WUZI_RECORD}"
!macroend

# Also removes the rules that Windows made from answers to its own question. One that blocks would outrank ours.
!macro removeFirewallRules
  nsExec::Exec '${WUZI_FIREWALL} delete rule name=all program="${WUZI_EXE}"'
  Pop $0
!macroend

!macro customInstall
  WriteRegStr SHCTX "Software\Classes\${WUZI_RECORD}" "" "Game record"
  WriteRegStr SHCTX "Software\Classes\${WUZI_RECORD}\DefaultIcon" "" '"${WUZI_EXE}",0'
  WriteRegStr SHCTX "Software\Classes\${WUZI_RECORD}\shell\open\command" "" '"${WUZI_EXE}" "%1"'
  !insertmacro offerToOpen sgf
  !insertmacro offerToOpen psq
  !insertmacro offerToOpen jgs
  # SHCNE_ASSOCCHANGED
  System::Call 'shell32::SHChangeNotify(i 0x08000000, i 0, i 0, i 0)'

  !insertmacro removeFirewallRules
  nsExec::Exec '${WUZI_FIREWALL} add rule name="Wuzi" dir=in action=allow program="${WUZI_EXE}" profile=private,domain'
  Pop $0
!macroend

!macro customUnInstall
  !insertmacro withdrawOffer sgf
  !insertmacro withdrawOffer psq
  !insertmacro withdrawOffer jgs
  DeleteRegKey SHCTX "Software\Classes\${WUZI_RECORD}"
  !insertmacro removeFirewallRules
!macroend
