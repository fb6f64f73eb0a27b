; Compiled by pack_windows.py, which defines Version, Bundle, Icon, Suffixes and perhaps Signed.

[Setup]
AppId=org.motjuste.editor
AppName=motjuste
AppVersion={#Version}
AppPublisher=The motjuste project
VersionInfoVersion={#Version}
PrivilegesRequired=lowest
DefaultDirName={autopf}\motjuste
; An upgrade empties the installation directory, so nothing else may share it.
DisableDirPage=yes
DisableProgramGroupPage=yes
ArchitecturesAllowed=x64compatible
ArchitecturesInstallIn64BitMode=x64compatible
MinVersion=10.0.17763
ChangesAssociations=yes
ChangesEnvironment=yes
SetupIconFile={#Icon}
UninstallDisplayIcon={app}\motjuste-desktop.exe
Compression=lzma2
SolidCompression=yes
WizardStyle=modern
#ifdef Signed
SignTool=signer
#endif

[Languages]
Name: "en"; MessagesFile: "compiler:Default.isl"
Name: "fr"; MessagesFile: "compiler:Languages\French.isl"

[CustomMessages]
en.AddToPath=Add the motjuste command to the PATH
fr.AddToPath=Ajouter la commande motjuste au PATH

[Tasks]
Name: "desktopicon"; Description: "{cm:CreateDesktopIcon}"; Flags: unchecked
Name: "path"; Description: "{cm:AddToPath}"

[InstallDelete]
; An earlier version's libraries would be loaded along with the new ones.
Type: filesandordirs; Name: "{app}\_internal"

[Files]
Source: "{#Bundle}\*"; DestDir: "{app}"; Flags: recursesubdirs ignoreversion

[Icons]
Name: "{autoprograms}\motjuste"; Filename: "{app}\motjuste-desktop.exe"
Name: "{autodesktop}\motjuste"; Filename: "{app}\motjuste-desktop.exe"; Tasks: desktopicon

[Registry]
Root: HKCU; Subkey: "Software\Classes\motjuste.text"; Flags: uninsdeletekey
Root: HKCU; Subkey: "Software\Classes\motjuste.text\DefaultIcon"; ValueType: string; ValueData: "{app}\motjuste-desktop.exe,0"
Root: HKCU; Subkey: "Software\Classes\motjuste.text\shell\open"; ValueType: string; ValueName: "FriendlyAppName"; ValueData: "motjuste"
Root: HKCU; Subkey: "Software\Classes\motjuste.text\shell\open\command"; ValueType: string; ValueData: """{app}\motjuste-desktop.exe"" ""%1"""

[Run]
Filename: "{app}\motjuste-desktop.exe"; Description: "{cm:LaunchProgram,motjuste}"; Flags: nowait postinstall skipifsilent

[Code]
procedure SetOpenWith(Wanted: Boolean);
var
  Rest, Key: String;
begin
  Rest := '{#Suffixes}';
  while Rest <> '' do
  begin
    Key := 'Software\Classes\' + Copy(Rest, 1, Pos(',', Rest) - 1) + '\OpenWithProgids';
    Delete(Rest, 1, Pos(',', Rest));
    if Wanted then
      RegWriteStringValue(HKCU, Key, 'motjuste.text', '')
    else
      RegDeleteValue(HKCU, Key, 'motjuste.text');
  end;
end;

procedure SetOnPath(Wanted: Boolean);
var
  Old, Paths, Entry: String;
begin
  Old := '';
  RegQueryStringValue(HKCU, 'Environment', 'Path', Old);
  Entry := ExpandConstant('{app}');
  Paths := ';' + Old + ';';
  StringChangeEx(Paths, ';' + Entry + ';', ';', True);
  Paths := Copy(Paths, 2, Length(Paths) - 2);
  if Wanted and (Paths <> '') then
    Paths := Paths + ';';
  if Wanted then
    Paths := Paths + Entry;
  if Paths <> Old then
    RegWriteExpandStringValue(HKCU, 'Environment', 'Path', Paths);
end;

procedure CurStepChanged(Step: TSetupStep);
begin
  if Step = ssPostInstall then
  begin
    SetOpenWith(True);
    SetOnPath(WizardIsTaskSelected('path'));
  end;
end;

procedure CurUninstallStepChanged(Step: TUninstallStep);
begin
  if Step = usUninstall then
  begin
    SetOpenWith(False);
    SetOnPath(False);
  end;
end;
