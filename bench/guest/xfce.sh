#!/bin/bash
# The baseline's cold start: the image's desktop with no Cubicle. It prints a line
# once the window manager has two windows, and then says what they are.
export HOME=/home/agent USER=agent LANG=C.UTF-8 DISPLAY=:1 XDG_CURRENT_DESKTOP=XFCE XDG_SESSION_TYPE=x11
export XDG_RUNTIME_DIR=/run/user/1000 DBUS_SESSION_BUS_ADDRESS=unix:path=/run/user/1000/bus
exec 3>&1 >&2

Xtigervnc :1 -geometry 1280x800 -depth 24 -dpi 96 -nolisten tcp -noreset -rfbport -1 \
	-rfbunixpath "$XDG_RUNTIME_DIR/vnc" -SecurityTypes None &
dbus-daemon --session --nofork --nopidfile --address="$DBUS_SESSION_BUS_ADDRESS" &
until [ -S /tmp/.X11-unix/X1 ] && [ -S "$XDG_RUNTIME_DIR/bus" ]; do sleep 0.002; done
cubicle-session &

windows=$(grep -m1 '^_NET_CLIENT_LIST(WINDOW).*,' < <(xprop -root -spy))
echo ready >&3
grep -o '0x[0-9a-f]*' <<<"$windows" | while read -r window; do
	xprop -id "$window" _NET_WM_WINDOW_TYPE
done | sort >&3
