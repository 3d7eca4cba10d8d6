@node "%~dp0wuzi.cjs" engine
