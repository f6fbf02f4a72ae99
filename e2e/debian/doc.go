// Package debian tests Cubicle as an ordinary user of Debian 13, with systemd, cgroup v2 and AppArmor, in an emulated machine.
package debian
