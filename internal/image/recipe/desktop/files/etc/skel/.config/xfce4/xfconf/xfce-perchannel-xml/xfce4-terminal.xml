<?xml version="1.0" encoding="UTF-8"?>
<channel name="xfce4-terminal" version="1.0">
  <property name="misc-show-unsafe-paste-dialog" type="bool" value="false"/>
  <property name="misc-confirm-close" type="bool" value="false"/>
  <property name="misc-cursor-blinks" type="bool" value="false"/>
  <property name="misc-default-geometry" type="string" value="100x28"/>
  <property name="font-name" type="string" value="DejaVu Sans Mono 11"/>
  <property name="color-background" type="string" value="#161b22"/>
  <property name="color-foreground" type="string" value="#e6edf3"/>
  <property name="color-palette" type="string" value="#484f58;#ff7b72;#3fb950;#d29922;#58a6ff;#bc8cff;#39c5cf;#b1bac4;#6e7681;#ffa198;#56d364;#e3b341;#79c0ff;#d2a8ff;#56d4dd;#ffffff"/>
  <property name="shortcuts-no-mnemonics" type="bool" value="true"/>
  <property name="shortcuts-no-helpkey" type="bool" value="true"/>
</channel>
