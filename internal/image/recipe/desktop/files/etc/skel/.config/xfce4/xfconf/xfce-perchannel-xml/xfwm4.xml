<?xml version="1.0" encoding="UTF-8"?>
<channel name="xfwm4" version="1.0">
  <property name="general" type="empty">
    <property name="theme" type="string" value="Default"/>
    <property name="title_font" type="string" value="Noto Sans Bold 10"/>
    <property name="button_layout" type="string" value="|HMC"/>
    <property name="workspace_count" type="int" value="1"/>
    <property name="use_compositing" type="bool" value="false"/>
    <property name="easy_click" type="string" value="None"/>
    <property name="mousewheel_rollup" type="bool" value="false"/>
    <property name="scroll_workspaces" type="bool" value="false"/>
    <property name="wrap_windows" type="bool" value="false"/>
    <property name="tile_on_move" type="bool" value="false"/>
    <property name="snap_to_border" type="bool" value="false"/>
    <property name="zoom_desktop" type="bool" value="false"/>
    <property name="urgent_blink" type="bool" value="false"/>
    <property name="cycle_preview" type="bool" value="false"/>
    <property name="prevent_focus_stealing" type="bool" value="false"/>
  </property>
</channel>
